#pragma once

#include "qp/momentum.hpp"
#include "qp/single_subproblem.hpp"
#include "qp/subproblem.hpp"

namespace softmargin::qp {

/// SMO as in `run_smo`, in single precision and with momentum.
class SingleSmo {
 public:
  /// Refers to the subproblem.
  explicit SingleSmo(SingleSubproblem& subproblem) : sub_(subproblem), momentum_(subproblem) { find_riser(); }

  /// Takes steps until the violation is small enough, or `round` has as many as the limit. Returns whether it is
  /// solved.
  bool run(RoundLimits limits, RoundSummary& round);

 private:
  struct Partner {
    Index index;
    /// That of the constraint.
    float violation;
  };

  Partner choose_partner(const float* riser_column);
  void update_gradient(const float* risen, const float* fallen, float step);
  void find_riser() { update_gradient(sub_.gradient, sub_.gradient, 0); }

  SingleSubproblem& sub_;
  Momentum momentum_;
  /// The one whose turn it is.
  Index constraint_ = 0;
  Index steps_before_turn_ = 0;
  Index riser_ = 0;
};

}  // namespace softmargin::qp
