#include "solver/ascent.hpp"

#include "base/tune.hpp"
#include "solver/active_set.hpp"
#include "solver/patience.hpp"
#include "solver/smo.hpp"
#include "solver/working_set.hpp"

namespace softmargin {

namespace {

constexpr double kScanCost = 6;  // Of one variable, in surveying and choosing.
#define kFreshForActiveSet static_cast<Index>(TUNE(3, 128))

/// The most free variables that an active-set round takes on. In few dimensions, more would only be dependent.
Index most_free(const Dual& dual) {
  return static_cast<Index>(std::min<double>(Subproblem::kMostFree, 256 + 2 * dual.gram->dimension()));
}

/// `count` of the places, evenly spread.
std::vector<Index> thinned(std::vector<Index> places, Index count) {
  if (length(places) <= count) return places;
  for (Index k = 0; k < count; ++k) places[k] = places[std::int64_t{k} * length(places) / count];
  places.resize(count);
  return places;
}

}  // namespace

Task<Ending> Ascent::climb(Aim aim) {
  Ending ending = Ending::interrupted;
  Patience patience;
  while (progress_.iterations < aim.max_iterations && work_ < aim.max_work && !budget_.stopped()) {
    const Survey survey(shrinking_.active());
    progress_.violation = survey.violation();
    const bool reached = survey.violation() <= aim.violation(survey.noise);
    if (shrinking_.is_shrunk() && (reached || patience.is_thin() || shrinking_.is_review_due(work_))) {
      co_await restore_level();
      continue;
    }
    if (reached || patience.is_exhausted() || conflicts_.has_found()) {
      ending = reached ? Ending::reached : Ending::stalled;
      break;
    }
    if (!patience.is_thin() && shrinking_.shrink(survey, work_)) unsettled_.clear();

    const Method method =
        patience.is_thin() ? Method::active_set : pacer_.choose(active_set_round_cost(shrinking_.active(), survey));
    const Round round = co_await play_round(method, survey, aim);
    pacer_.record(method, round);
    patience.observe(survey, method, round);
  }
  while (shrinking_.is_shrunk()) co_await restore_level();
  co_return ending;
}

Task<> Ascent::restore_level() {
  unsettled_.clear();
  work_ += co_await shrinking_.restore(budget_);
  tally[8] += 1;
}

Task<Round> Ascent::play_round(Method method, const Survey& survey, const Aim& aim) {
  Dual& dual = shrinking_.active();
  co_await budget_.spend(kScanCost * dual.size());
  const double loading = co_await subproblem_.load(dual, working_set(method, survey), survey.bias(), budget_);

  // It does not pay to finish a subproblem while the rows outside it still have much to say.
  const double fraction = subproblem_.size() == dual.size() ? TUNE(4, 1e-3)
                          : method == Method::smo           ? TUNE(5, 0.1)
                                                            : TUNE(6, 0.03);
  const auto steps =
      std::min<std::int64_t>(20 + TUNE(7, 3) * subproblem_.size(), aim.max_iterations - progress_.iterations);
  const Quota quota{std::max(aim.violation(survey.noise) / 2, fraction * survey.violation()),
                    static_cast<Index>(steps)};
  Round round;
  if (method == Method::smo) {
    round = run_smo(subproblem_, quota);
    co_await budget_.spend(round.work);
  } else {
    round = co_await run_active_set(subproblem_, quota, conflicts_, budget_);
  }

  const std::vector<Change> changes = subproblem_.changes(dual);
  round.blocked = round.blocked || changes.empty();
  round.work += kScanCost * dual.size() + loading + co_await dual.apply(changes, budget_);
  unsettled_.clear();
  for (const auto [place, beta] : changes) {
    if (dual.variables[place].is_free()) unsettled_.push_back(place);
  }
  progress_.iterations += round.steps;
  work_ += round.work;
  if (TUNE(20, 0) > 0 && tally[0] + tally[4] < TUNE(20, 0))
    trace({double(method == Method::smo), double(dual.size()), double(survey.free_count), survey.violation(),
           survey.noise, double(round.steps), round.gain, round.work / 1e6, double(round.blocked)});
  const int at = method == Method::smo ? 0 : 4;
  tally[at] += 1;
  tally[at + 1] += round.steps;
  tally[at + 2] += changes.size();
  tally[at + 3] += round.work / 1e6;
  co_return round;
}

std::vector<Index> Ascent::working_set(Method method, const Survey& survey) {
  const Dual& dual = shrinking_.active();
  if (method == Method::smo) {
    const Index size = TUNE(8, 256);
    const std::vector<Index> kept = thinned(unsettled_, size * TUNE(9, 0.5));
    return choose_working_set(dual, survey, kept, std::min<Index>(size - length(kept), TUNE(10, 256)));
  }
  return choose_working_set(dual, survey, thinned(dual.free_places(), most_free(dual)), kFreshForActiveSet);
}

double Ascent::active_set_round_cost(const Dual& dual, const Survey& survey) const {
  const double dimension = std::min(dual.gram->dimension(), pacer_.smo_crawls() ? TUNE(14, 64) : kInfinity);
  const Index free_count = std::min(survey.free_count, most_free(dual));
  const Index size = std::min(free_count + kFreshForActiveSet, dual.size());
  return TUNE(11, 1) * (active_set_cost(size, free_count, dimension) + dual.gram->block_cost(dual.is_cached(), size) +
                        dual.gram->accumulate_cost(dual.is_cached(), dual.size(), free_count));
}

}  // namespace softmargin
