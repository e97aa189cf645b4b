#include "solver/spectator.hpp"

#include <utility>

#include "solver/survey.hpp"

namespace softmargin {

Spectator::Spectator(Dual start, double tolerance, std::int64_t last_step, Show show)
    : iterate_(std::move(start)),
      tolerance_(tolerance),
      last_step_(last_step),
      show_(std::move(show)),
      place_of_row_(iterate_.gram->rows().rows()) {
  for (Index n = 0; n < iterate_.size(); ++n) place_of_row_[iterate_.rows[n]] = n;
}

Budget::Payment Spectator::show(Budget& budget) const {
  show_(iterate_, steps_);
  return budget.pause();
}

Task<> Spectator::follow(const Subproblem& subproblem, Budget& budget) {
  if (++steps_ >= last_step_ || budget.stopped()) co_return;
  std::vector<Change> changes;
  for (Index a = 0; a < subproblem.size(); ++a) {
    const Change change{place_of_row_[subproblem.rows[a]], subproblem.variables[a].beta};
    if (change.beta != iterate_.variables[change.place].beta) changes.push_back(change);
  }
  if (changes.empty()) co_return;

  co_await iterate_.apply(changes, budget);
  // A certificate may carry the rounding of its own β, but not that of the whole way there.
  if (iterate_.travel > 2 * Survey(iterate_).mass) co_await iterate_.refresh(budget);
  if (Survey(iterate_).violation() <= tolerance_) {
    last_step_ = steps_;
  } else {
    co_await show(budget);
  }
}

}  // namespace softmargin
