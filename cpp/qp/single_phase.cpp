#include "qp/single_phase.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "qp/active_set.hpp"
#include "qp/single_smo.hpp"
#include "qp/working_set.hpp"

namespace softmargin::qp {

namespace {

// The figures were found by measurement, and the optimum is flat.

/// So many violators join the free variables, or as many as those if they are more. With a cache the dear thing is a
/// new column, so few are tried at a time.
constexpr Index kFreshWithCache = 128;
constexpr Index kFreshWithoutCache = 512;
/// Above this share of the gradients' scale the worst violators are all alike, and a sample of them does more.
constexpr double kSamplingViolation = 0.3;
/// A round lowers the violation to this fraction, or to the second if it has about all the violators.
constexpr double kFraction = 0.1;
constexpr double kLastFraction = 0.01;
/// A round ends after so many steps for each variable. SMO is slow if it needs half of them.
constexpr std::int64_t kStepsPerVariable = 10;

/// Whether the gradients and the steps lie well within the range and the digits of single precision.
bool is_in_range(const Program& program, double scale) {
  return scale > 1e-12 && scale < 1e12 && program.widest_box() < 1e6 * scale;
}

/// Whether an exact solve has a warm start that the active-set method mends in few and cheap steps, as after a drag.
bool is_small_and_warm(const Program& program, const Options& options) {
  const Index free_count = KktState(program).free_count;
  return options.exact && program.is_zero_feasible() && program.size() <= 1024 && free_count > 0 && free_count <= 64;
}

struct RoundPlan {
  std::vector<Index> working_set;
  RoundLimits limits;
};

RoundPlan plan_round(const Program& program, const KktState& kkt, double scale, double target, std::int64_t steps_taken,
                     std::int64_t steps_left) {
  // A round that has begun must reach every row, whatever the time limit. So on very many rows the first are short.
  const auto most = std::min<std::int64_t>(kFreshWithoutCache, 32 + 5'000'000 / program.size() + 2 * steps_taken);
  const Index fresh = std::max(program.is_cached() ? kFreshWithCache : static_cast<Index>(most), kkt.free_count);
  const bool samples = kkt.violation > kSamplingViolation * scale && !program.is_cached();
  std::vector<Index> working_set = choose_working_set(program, kkt, program.free_variables(), fresh,
                                                      samples ? ViolatorChoice::sample : ViolatorChoice::worst);
  const bool has_all = length(working_set) < kkt.free_count + 0.6 * fresh;
  const double enough = std::max(0.9 * target, (has_all ? kLastFraction : kFraction) * kkt.violation);
  const auto steps = static_cast<Index>(std::min(kStepsPerVariable * length(working_set), steps_left));
  return {std::move(working_set), {enough, steps}};
}

}  // namespace

bool suits_single_precision(const Program& program) {
  constexpr Index kFewRows = 256;
  constexpr double kLargestHalfNorm = 1e8;  // Rounding then moves a row by a thousandth of the kernel's width.
  return length(program.rows) > kFewRows && program.gram->has_single_precision() &&
         program.gram->single().rows().largest_half_norm() < kLargestHalfNorm;
}

void prefer_single_precision(Program& program, bool is_solved_once) {
  if (!suits_single_precision(program)) return;
  program.precision = Precision::single;
  if (!is_solved_once) return;
  // Few columns are used twice, and long ones take longer to store in fresh memory than to compute again.
  constexpr double kRowsPerUnitOfCost = 3000;
  if (length(program.rows) <= kRowsPerUnitOfCost * program.gram->single().rows().value_cost()) return;
  for (CacheGroup& group : program.groups) group.id = CacheGroup::kUncached;
}

Job<MethodSelector> run_single_phase(Program& program, const StoppingRule& rule, Progress& progress, Budget& budget) {
  const Options& options = rule.options();
  const double scale = rule.gradient_scale();
  MethodSelector selector;
  if (!is_in_range(program, scale)) co_return selector;
  if (is_small_and_warm(program, options)) {
    selector.prefer_active_set();
    co_return selector;
  }

  const Index steps_at_a_time = options.observer ? 1 : 16;
  double slow_work = 0;
  double objective = -kInfinity;
  while (progress.iterations < options.max_iterations && !budget.is_hurried()) {
    const KktState kkt(program);
    progress.violation = kkt.violation;
    // The target leaves room for what the violation will differ by in double precision.
    const double target = std::max(0.8 * rule.tolerance(kkt), 1e-5 * scale);
    if (!(kkt.violation > target)) break;
    // Only rounding can keep a round from raising the objective.
    if (const double before = std::exchange(objective, program.objective()); !(objective > before)) break;
    if (3 * slow_work > active_set_cost(kkt.free_count + kFreshWithCache, kkt.free_count, kInfinity)) {
      selector.prefer_active_set();
      break;
    }

    const RoundPlan plan =
        plan_round(program, kkt, scale, target, progress.iterations, options.max_iterations - progress.iterations);
    SingleSmo smo(program, plan.working_set, kkt);
    RoundSummary round;
    for (bool is_solved = false; !is_solved && round.steps < plan.limits.steps && !budget.is_hurried();) {
      const RoundSummary before = round;
      is_solved = smo.run({plan.limits.violation, std::min(round.steps + steps_at_a_time, plan.limits.steps)}, round);
      co_await budget.spend(round.work - before.work);
      if (options.observer && round.steps > before.steps) co_await options.observer(smo.changes(true));
    }
    progress.iterations += round.steps;
    if (2 * round.steps > plan.limits.steps) selector.note_slow_smo();
    if (round.steps == plan.limits.steps) slow_work += round.work;
    co_await program.apply(smo.changes(false), budget);
  }
  co_return selector;
}

}  // namespace softmargin::qp
