#include "qp/single_phase.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "qp/active_set.hpp"
#include "qp/line_search.hpp"
#include "qp/shrinking.hpp"
#include "qp/single_smo.hpp"
#include "qp/working_set.hpp"

namespace softmargin::qp {

namespace {

// The figures were found by measurement, and the optimum is flat.

/// So many violators join the free variables, or as many as those if they are more. With a cache the dear thing is a
/// new column, so few are tried at a time.
constexpr Index kFreshWithCache = 192;
constexpr Index kFreshWithoutCache = 512;
/// Above this share of the gradients' scale the worst violators are all alike, and a sample of them does more.
constexpr double kSamplingViolation = 0.3;
/// A round lowers the violation to this fraction, or to the second if it has about all the violators.
constexpr double kFraction = 0.15;
constexpr double kLastFraction = 0.01;
/// A round ends after so many steps for each variable. SMO is slow from the second number on, and crawls from the
/// third.
constexpr std::int64_t kStepsPerVariable = 30;
constexpr Index kSlowSteps = 2;
constexpr Index kCrawlingSteps = 5;

/// Whether the gradients and the steps lie well within the range and the digits of single precision.
bool is_in_range(const Program& program, double scale) {
  return scale > 1e-12 && scale < 1e12 && program.widest_box() * square(program.largest_magnitude()) < 1e6 * scale;
}

/// Whether an exact solve has a warm start that the active-set method mends in few and cheap steps, as after a drag.
bool is_small_and_warm(const Program& program, const Options& options) {
  if (!options.exact || program.size() > 1024 || !program.is_zero_feasible()) return false;
  const Index free_count = length(program.free_variables());
  return free_count > 0 && free_count <= 64;
}

class SinglePhase {
 public:
  SinglePhase(Program& whole, const StoppingRule& rule, Progress& progress, Budget& budget)
      : whole_(whole), shrinking_(whole, budget), rule_(rule), progress_(progress), budget_(budget) {}

  Job<MethodSelector> run() {
    double objective = -kInfinity;
    for (const Variable& variable : whole_.variables) support_count_ += variable.beta != 0;
    while (progress_.iterations < rule_.options().max_iterations && has_time_for(2 * kStepsAtATime)) {
      const KktState kkt(shrinking_.active());
      progress_.violation = kkt.violation;
      const bool is_done = !(kkt.violation > target(kkt));
      if (shrinking_.is_shrunk() && (is_done || shrinking_.is_restore_due(kkt, work_))) {
        work_ += co_await shrinking_.restore();
        continue;
      }
      if (is_done) break;
      if (!shrinking_.is_shrunk()) {
        // Only rounding can keep a round from raising the objective.
        if (const double before = std::exchange(objective, whole_.objective()); !(objective > before)) break;
      }
      if (crawling_work_ > crawling_limit(kkt)) {
        selector_.prefer_active_set();
        break;
      }
      if (shrinking_.active().is_cached() || !shrinking_.shrink(kkt, work_)) co_await run_round(kkt);
    }
    while (shrinking_.is_shrunk()) co_await shrinking_.restore();
    co_return selector_;
  }

 private:
  /// However this phase ends, every row must then get the column of each support vector in double precision. The
  /// rows that shrinking has left behind need those in single precision too.
  [[nodiscard]] bool has_time_for(Index new_support) const {
    const Index columns = 2 * (support_count_ + new_support);
    return whole_.gram->accumulate_cost(false, length(whole_.rows), columns, Precision::full) <
           budget_.work_before_stop();
  }

  /// It leaves room for what the violation will differ by in double precision.
  [[nodiscard]] double target(const KktState& kkt) const {
    return std::max(0.8 * rule_.tolerance(kkt), 1e-5 * rule_.gradient_scale());
  }

  /// SMO may crawl for a part of what the active-set method would take. That has a factor to build and, the further it
  /// is from the optimum, the more variables to take to their bounds one by one. With no cache its columns are dear
  /// too.
  [[nodiscard]] double crawling_limit(const KktState& kkt) const {
    const Index size = kkt.free_count + kFreshWithCache;
    const double steps = 0.2 * whole_.size() * std::min(kkt.violation / rule_.gradient_scale(), 1.0);
    const double part = whole_.is_cached() ? 0.04 : 0.25;
    return part * (active_set_cost(size, kkt.free_count, kInfinity) + steps * LineSearch::cost(kkt.free_count, size));
  }

  Job<> run_round(const KktState& kkt) {
    Program& program = shrinking_.active();
    const Options& options = rule_.options();
    const Index fresh = std::max(program.is_cached() ? kFreshWithCache : kFreshWithoutCache, kkt.free_count);
    const bool samples = kkt.violation > kSamplingViolation * rule_.gradient_scale() && !program.is_cached();
    const std::vector<Index> working_set = choose_working_set(program, kkt, program.free_variables(), fresh,
                                                              samples ? ViolatorChoice::sample : ViolatorChoice::worst);
    const Index size = length(working_set);
    const bool has_all = size < kkt.free_count + 0.6 * fresh;
    const double enough = std::max(0.9 * target(kkt), (has_all ? kLastFraction : kFraction) * kkt.violation);
    const auto steps =
        static_cast<Index>(std::min(kStepsPerVariable * size, options.max_iterations - progress_.iterations));
    const double work_left = crawling_limit(kkt) - crawling_work_;

    SingleSubproblem subproblem(program, working_set, kkt);
    SingleSmo smo(subproblem);
    RoundSummary round;
    double work_before_crawling = 0;
    for (bool is_over = false; !is_over && round.steps < steps && has_time_for(std::min(2 * round.steps, fresh));) {
      const RoundSummary before = round;
      is_over = smo.run({enough, std::min(round.steps + (options.observer ? 1 : kStepsAtATime), steps)}, round);
      if (round.steps <= round_up(kCrawlingSteps * size, kStepsAtATime)) work_before_crawling = round.work;
      is_over |= round.steps % kStepsAtATime == 0 && round.work - work_before_crawling > work_left;
      co_await budget_.spend(round.work - before.work);
      if (options.observer && round.steps > before.steps)
        co_await options.observer(shrinking_.in_whole(subproblem.changes(true)));
    }
    progress_.iterations += round.steps;
    crawling_work_ += round.work - work_before_crawling;
    if (round.steps > kSlowSteps * size) selector_.note_slow_smo();
    work_ += round.work + kScanCost * program.size();
    std::vector<Change> changes = subproblem.changes(false);
    for (const auto [n, beta] : changes) support_count_ += (beta != 0) - (program.variables[n].beta != 0);
    work_ += co_await program.apply(std::move(changes), budget_);
  }

  /// A round can end for crawling only at a multiple of this, so that it ends at the same step when each is watched.
  static constexpr Index kStepsAtATime = 16;
  /// Of one variable, in finding the violation and choosing.
  static constexpr double kScanCost = 20;

  Program& whole_;
  Shrinking shrinking_;
  const StoppingRule& rule_;
  Progress& progress_;
  Budget& budget_;
  MethodSelector selector_;
  Index support_count_ = 0;
  /// All work so far, and that of the steps in which SMO crawled.
  double work_ = 0;
  double crawling_work_ = 0;
};

}  // namespace

bool suits_single_precision(const Program& program) {
  constexpr Index kFewRows = 256;
  constexpr double kLargestHalfNorm = 1e8;  // Rounding then moves a row by a thousandth of the kernel's width.
  if (length(program.rows) <= kFewRows || !program.gram->has_single_precision()) return false;
  const double magnitude = program.largest_magnitude();  // A polynomial may overflow, or be slowed by subnormals.
  return magnitude > 1e-6 && magnitude < 1e6 && program.gram->single().rows().largest_half_norm() < kLargestHalfNorm;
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
  MethodSelector selector;
  if (!is_in_range(program, rule.gradient_scale())) co_return selector;
  if (is_small_and_warm(program, rule.options())) {
    selector.prefer_active_set();
    co_return selector;
  }
  SinglePhase phase(program, rule, progress, budget);
  co_return co_await phase.run();
}

}  // namespace softmargin::qp
