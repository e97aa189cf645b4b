#pragma once

#include "qp/decomposition.hpp"
#include "qp/solve.hpp"

namespace softmargin::qp {

/// The solve in double precision: it runs the decomposition, clears away its rounding, and judges the point.
class Solver {
 public:
  Solver(Program& program, const StoppingRule& rule, Progress& progress, Budget& budget)
      : program_(program),
        options_(rule.options()),
        progress_(progress),
        budget_(budget),
        rule_(rule),
        prover_(*program.gram, options_.exact_rows),
        decomposition_(program, rule_, prover_, progress, budget) {}

  /// `selector` holds what is known of the two methods already.
  Job<Summary> run(MethodSelector selector, const IterationObserver& observer);

 private:
  Job<> move_to_guess(const IterationObserver& observer);
  Job<Termination> converge(const IterationObserver& observer);
  Job<> clear_rounding(int attempt);
  [[nodiscard]] bool may_be_rounding(const KktState& kkt) const;
  [[nodiscard]] bool is_recomputing_worthwhile(const KktState& kkt) const;
  Job<> refine_on_wide_columns();

  Program& program_;
  const Options& options_;
  Progress& progress_;
  Budget& budget_;
  const StoppingRule& rule_;
  UnboundednessProver prover_;
  Decomposition decomposition_;
};

}  // namespace softmargin::qp
