#pragma once

#include <vector>

#include "qp/single_subproblem.hpp"

namespace softmargin::qp {

/// Where the kernel is nearly singular, SMO zigzags along a valley. So now and then the point goes on along the line
/// from where it was before the last such step, as in the method of parallel tangents (Shah, Buehler and Kempthorne,
/// 1964). The gradient is linear in β, so a step costs no kernel values but for the variables that meet their bounds.
class Momentum {
 public:
  /// Refers to the subproblem.
  explicit Momentum(SingleSubproblem& subproblem) : sub_(subproblem) {}

  /// The first call only notes the point. Returns the work.
  double take_step();

 private:
  void find_direction();
  bool pass_on_weight(Index stopped);
  void search_line();

  SingleSubproblem& sub_;
  std::vector<double> earlier_beta_;
  std::vector<float> earlier_gradient_;
  /// The direction d, the variables that it moves, and K d.
  std::vector<double> direction_;
  std::vector<Index> moving_;
  std::vector<float> k_d_;
  /// The multiple of d that the step has yet to go at most.
  double reach_ = 0;
  double work_ = 0;
};

}  // namespace softmargin::qp
