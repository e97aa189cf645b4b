#include "qp/decomposition.hpp"

#include <utility>

#include "qp/active_set.hpp"
#include "qp/smo.hpp"
#include "qp/stall_detector.hpp"
#include "qp/working_set.hpp"

namespace softmargin::qp {

namespace {

constexpr double kScanCost = 6;  // Of one variable, in finding the violation and choosing.

/// The figures were found by measurement, and the optimum is flat.
struct RoundShape {
  /// At most this many free variables stay in the working set, and this many violators join them.
  Index kept;
  Index fresh;
  /// It does not pay to bring the violation below this fraction while the variables outside have yet to move.
  double fraction;
};

/// Up to this size SMO takes the whole program as its working set.
constexpr Index kWholeSize = 256;
constexpr RoundShape kSmoOnWhole{0, kWholeSize, 1e-3};
/// With a cache, the dear thing is a new column, so few are tried at a time.
constexpr RoundShape kSmoWithCache{192, 128, 0.1};
/// At β = 0 the gradients say nothing of which rows will be support vectors, so most of those columns are wasted.
constexpr RoundShape kFirstSmoWithCache{0, 32, 0.1};
/// With none, every change costs a column, so more are weighed against each other first.
constexpr RoundShape kSmoWithoutCache{256, 256, 0.3};

RoundShape shape_for(Method method, const Program& program, const KktState& kkt) {
  if (method == Method::active_set) {
    // In few dimensions, more free variables would only be dependent.
    const auto kept = static_cast<Index>(std::min<double>(Subproblem::kMostFree, 256 + 2 * program.gram->dimension()));
    // A large factor should serve many violators.
    return {kept, std::max(128, std::min(kept, kkt.free_count) / 2), 1e-3};
  }
  if (program.size() <= kWholeSize) return kSmoOnWhole;
  if (!program.is_cached()) return kSmoWithoutCache;
  return kkt.beta_norm > 0 ? kSmoWithCache : kFirstSmoWithCache;
}

}  // namespace

StepCallback Decomposition::step_callback(const IterationObserver& observer) const {
  if (!observer) return nullptr;
  return [&](const Subproblem& sub) {
    std::vector<Change> values(sub.size());
    for (Index a = 0; a < sub.size(); ++a) values[a] = {sub.indices[a], sub.variables[a].beta};
    return observer(shrinking_.in_whole(std::move(values)));
  };
}

Job<Termination> Decomposition::run(const IterationObserver& observer) {
  const StepCallback on_step = step_callback(observer);
  Termination termination = Termination::interrupted;
  StallDetector stall(rule_.gradient_scale());
  const Gram& gram = *shrinking_.active().gram;
  while (progress_.iterations < rule_.options().max_iterations && !budget_.stopped() && !gram.failed_pair()) {
    const KktState kkt(shrinking_.active());
    progress_.violation = kkt.violation;
    const bool is_in_reach = is_finish_in_reach(kkt);
    const bool is_done = kkt.violation <= (is_in_reach ? rule_.target(kkt) : rule_.tolerance(kkt));
    if (shrinking_.is_shrunk() && (is_done || stall.suspects_stall() || shrinking_.is_restore_due(kkt, work_))) {
      co_await restore_level();
      continue;
    }
    if (is_done) {
      termination = is_in_reach ? Termination::converged : Termination::too_many_free;
      break;
    }
    if (stall.has_stalled() || prover_.proof()) {
      termination = Termination::stalled;
      break;
    }
    if (!stall.suspects_stall() && shrinking_.shrink(kkt, work_)) last_free_.clear();

    const Method method = stall.suspects_stall() ? Method::active_set : choose_method(kkt);
    const RoundSummary round = co_await run_round(method, kkt, on_step);
    const bool is_finishing =
        rule_.options().exact && is_in_reach && kkt.violation < kFinishingViolation * rule_.unit(kkt);
    selector_.record(method, round, is_finishing);
    stall.record(kkt, method, round);
    is_free_count_reliable_ |= method == Method::active_set && rule_.is_optimal(kkt);
  }
  while (shrinking_.is_shrunk()) co_await restore_level();
  co_return termination;
}

Job<RoundSummary> Decomposition::run_round(Method method, const KktState& kkt, const StepCallback& on_step) {
  const Program& program = shrinking_.active();
  const RoundShape shape = shape_for(method, program, kkt);
  const std::vector<Index> kept = subsample(method == Method::smo ? last_free_ : program.free_variables(), shape.kept);
  const bool is_singular = selector_.is_smo_slow() && std::isfinite(program.gram->dimension());
  const ViolatorChoice choice =
      method == Method::active_set || is_singular ? ViolatorChoice::sample : ViolatorChoice::worst;
  std::vector<Index> working_set = choose_working_set(program, kkt, kept, shape.fresh, choice);
  co_await budget_.spend(kScanCost * program.size());
  const double loading = co_await subproblem_.load(program, std::move(working_set), kkt, budget_);

  // The violation of a few rows of large magnitude must not hide those of the others.
  const double enough = shape.fraction * std::min(kkt.violation, kInitialViolation * rule_.gradient_scale());
  const std::int64_t steps_left = rule_.options().max_iterations - progress_.iterations;
  const double steps_in_time = std::max(shrinking_.affordable_moves(), 8.0);
  const double steps = std::min({20.0 + 3 * subproblem_.size(), static_cast<double>(steps_left), steps_in_time});
  const RoundLimits limits{std::max(enough, rule_.target(kkt) / 2), static_cast<Index>(steps)};
  RoundSummary round;
  if (method == Method::smo) {
    round = co_await run_smo(subproblem_, limits, on_step, budget_);
  } else {
    round = co_await run_active_set(subproblem_, limits, &prover_, on_step, budget_);
  }
  round.work += kScanCost * program.size() + loading;
  co_await apply_round(kkt, round);
  progress_.iterations += round.steps;
  work_ += round.work;
  co_return round;
}

Job<> Decomposition::apply_round(const KktState& kkt, RoundSummary& round) {
  Program& program = shrinking_.active();
  const std::vector<Change> changes = subproblem_.changes(program);
  round.is_blocked = round.is_blocked || changes.empty();

  // Along a line the objective is a parabola, so the gain is the step times the mean of the gradients at its ends.
  const std::array multipliers{kkt.constraints[0].multiplier(), kkt.constraints[1].multiplier()};
  const auto slope = [&](Index n) { return program.gradient(n) - multipliers[program.variables[n].constraint]; };
  std::vector<double> steps;
  double least_gain = 0;
  for (const auto [n, beta] : changes) {
    steps.push_back(beta - program.variables[n].beta);
    least_gain +=
        steps.back() * slope(n) / 2 - std::abs(steps.back()) * kkt.rounding_at(program.variables[n].magnitude);
  }
  round.work += co_await program.apply(changes, budget_);
  last_free_.clear();
  for (Index k = 0; k < length(changes); ++k) {
    least_gain += steps[k] * slope(changes[k].index) / 2;
    if (program.variables[changes[k].index].is_free()) last_free_.push_back(changes[k].index);
  }
  round.gain_is_certain = least_gain > 0;
}

Job<> Decomposition::restore_level() {
  last_free_.clear();
  work_ += co_await shrinking_.restore();
}

/// The finish factorises the kernel of the free rows, at a cost that grows as their cube. Their number at the
/// tolerance is within a tenth of that at the optimum, unless SMO is slow: it then frees up to twice as many.
bool Decomposition::is_finish_in_reach(const KktState& kkt) {
  constexpr double kMostFreeAtOptimum = 2000;
  constexpr double kUsualExcess = 1.15;
  static_assert(kUsualExcess * kMostFreeAtOptimum <= Subproblem::kMostFree);
  const double excess = selector_.is_smo_slow() && !is_free_count_reliable_ ? 2 : kUsualExcess;
  return std::min<double>(kkt.free_rows, shrinking_.active().gram->dimension()) <= excess * kMostFreeAtOptimum;
}

/// Just beyond the tolerance, SMO has most of the digits yet to gain, while the active-set method has few steps left.
Method Decomposition::choose_method(const KktState& kkt) {
  const bool begins_finish = rule_.is_optimal(kkt) && kkt.violation > 1e-4 * rule_.tolerance(kkt);
  return selector_.choose(active_set_round_cost(kkt) * (begins_finish ? 0.03 : 1));
}

/// A guess at the work of one round of the active-set method.
double Decomposition::active_set_round_cost(const KktState& kkt) {
  constexpr double kRankWhereSmoIsSlow = 64;
  const Program& program = shrinking_.active();
  Gram& gram = *program.gram;
  const RoundShape shape = shape_for(Method::active_set, program, kkt);
  const double dimension = std::min(gram.dimension(), selector_.is_smo_slow() ? kRankWhereSmoIsSlow : kInfinity);
  const Index free_count = std::min(kkt.free_count, shape.kept);
  const Index size = std::min(free_count + shape.fresh, program.size());
  return active_set_cost(size, free_count, dimension) + gram.block_cost(program.is_cached(), size) +
         gram.accumulate_cost(program.is_cached(), length(program.rows), free_count, program.precision);
}

}  // namespace softmargin::qp
