#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "solver/subproblem.hpp"

namespace softmargin {

/// Shows the iterates of a fit, and pauses the job after each. A step moves only a subproblem, and the other rows hear
/// of it much later. So the spectator repeats each step on a copy of the whole dual, and the fit keeps its bits.
class Spectator {
 public:
  using Show = std::function<void(const Dual& iterate, std::int64_t steps)>;

  /// It loses interest at the first iterate that meets `tolerance`, or is the `last_step`: what follows is the result.
  Spectator(Dual start, double tolerance, std::int64_t last_step, Show show);

  /// Shows the iterate that it has come to.
  Budget::Payment show(Budget& budget) const;

  /// To be awaited after each step.
  Task<> follow(const Subproblem& subproblem, Budget& budget);

 private:
  Dual iterate_;
  double tolerance_;
  std::int64_t last_step_;
  Show show_;
  std::vector<Index> place_of_row_;
  std::int64_t steps_ = 0;
};

}  // namespace softmargin
