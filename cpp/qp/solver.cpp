#include "qp/solver.hpp"

#include <utility>

#include "qp/equal_variables.hpp"
#include "qp/joint_rounding.hpp"
#include "qp/linear_guess.hpp"
#include "qp/proximal.hpp"
#include "qp/residues.hpp"
#include "qp/start.hpp"
#include "qp/vertex.hpp"

namespace softmargin::qp {

namespace {

/// What comes back after being cleared so often is no residue.
constexpr int kClearings = 2;

/// A point to go back to.
class Checkpoint {
 public:
  Checkpoint() = default;
  Checkpoint(const Program& program, const KktState& kkt)
      : violation_(kkt.violation), betas_(program.betas()), k_beta_(program.k_beta) {}

  [[nodiscard]] bool is_worse_than(const KktState& kkt) const { return kkt.violation < violation_; }

  void restore_if_better(Program& program) {
    if (!betas_.empty() && !is_worse_than(KktState(program))) restore(program);
  }

  void restore(Program& program) {
    program.swap_betas(betas_);
    program.k_beta = std::move(k_beta_);
  }

 private:
  double violation_ = kInfinity;
  std::vector<double> betas_;
  std::vector<double> k_beta_;
};

/// From such a start one factor may end an exact solve in a few steps. A warm start that is further off has only a
/// small one to lose, and where 0 is not feasible even a cold start has moved.
bool is_near_optimum(const Program& program, const StoppingRule& rule) {
  constexpr Index kFewFree = 256;
  const KktState kkt(program);
  if (kkt.violation <= 2 * rule.tolerance(kkt)) return kkt.free_count <= Subproblem::kMostFree;
  return program.path_length > 0 && kkt.free_count <= kFewFree && program.is_zero_feasible();
}

}  // namespace

Job<Summary> Solver::run(MethodSelector selector, const IterationObserver& observer) {
  decomposition_.selector() = selector;
  if (options_.exact && is_near_optimum(program_, rule_)) decomposition_.selector().try_active_set();
  prover_.examine_equal_rows(program_);
  if (!prover_.proof() && needs_linear_guess(program_, rule_)) co_await move_to_guess(observer);
  const Termination termination = co_await converge(observer);
  const bool has_stalled = termination == Termination::stalled;
  const bool has_finished = options_.exact && (has_stalled || termination == Termination::converged);
  if (has_stalled) prover_.examine_point(program_);
  if (options_.shares) co_await share_among_equal_variables(program_, rule_.gradient_scale(), budget_);
  if (options_.refines && (has_finished || has_stalled)) co_await refine_on_wide_columns();

  const KktState kkt(program_);
  const bool is_interrupted = progress_.iterations >= options_.max_iterations || budget_.stopped();
  if (!rule_.is_optimal(kkt))
    co_return Summary{is_interrupted ? Status::limit : Status::stalled, false, prover_.proof()};
  // On wide columns the bound on rounding is met long before the proximal steps have ended.
  const bool is_precise = rule_.is_negligible(kkt) || (kkt.is_within_rounding() && !is_interrupted);
  co_return Summary{Status::optimal, has_finished && is_precise, prover_.proof()};
}

/// It counts as one step. On an ill-conditioned kernel the guess may be worse than the start, and is then dropped.
Job<> Solver::move_to_guess(const IterationObserver& observer) {
  Checkpoint before(program_, KktState(program_));
  const double objective = program_.objective();
  co_await start_from(program_, co_await guess_linear_optimum(program_, rule_, budget_), budget_);
  if (!(program_.objective() > objective)) {
    before.restore(program_);
    co_return;
  }
  progress_.iterations += 1;
  // From here the active-set method needs a factor and a few steps, and SMO thousands for each digit.
  const bool has_exact_finish = options_.exact && decomposition_.is_finish_in_reach(KktState(program_));
  if (has_exact_finish || has_few_columns(program_)) decomposition_.selector().prefer_active_set();
  if (!observer) co_return;
  std::vector<Change> values(program_.size());
  for (Index n = 0; n < program_.size(); ++n) values[n] = {n, program_.variables[n].beta};
  co_await observer(std::move(values));
}

/// Runs the method, clears away the rounding, and looks again, for what seemed converged may not be. The best point
/// is kept.
Job<Termination> Solver::converge(const IterationObserver& observer) {
  constexpr int kAttempts = 4;
  const IterationObserver none;
  Checkpoint best;
  for (int attempt = 1;; ++attempt) {
    const Termination termination = co_await decomposition_.run(attempt == 1 ? observer : none);
    if (options_.exact && termination == Termination::converged)
      co_await move_to_vertex(program_, rule_.gradient_scale(), budget_);
    co_await clear_rounding(attempt);
    const KktState kkt(program_);
    // On wide columns the target may be as loose as the tolerance, so that meeting it shows no finish.
    const bool is_out_of_reach = termination == Termination::too_many_free && rule_.is_optimal(kkt);
    if (is_out_of_reach && !rule_.is_negligible(kkt)) co_return termination;
    if (is_out_of_reach || kkt.violation <= rule_.target(kkt, 2 * KktState::kRoundingMultiple))
      co_return Termination::converged;
    // The target may lie below the rounding, and further attempts would reach it only by keeping residues.
    if (attempt == kClearings && rule_.is_optimal(kkt) && kkt.is_within_rounding()) co_return Termination::converged;

    const bool is_hopeless = termination == Termination::stalled && !may_be_rounding(kkt);
    if (termination == Termination::interrupted || is_hopeless || attempt == kAttempts) {
      best.restore_if_better(program_);
      co_return termination == Termination::interrupted ? termination : Termination::stalled;
    }
    if (best.is_worse_than(kkt)) best = {program_, kkt};
  }
}

/// Whether clearing the rounding may end a stall.
bool Solver::may_be_rounding(const KktState& kkt) const {
  return !prover_.proof() && !(kkt.violation > kLargestRounding * rule_.gradient_scale());
}

/// From β, and then from Kβ.
Job<> Solver::clear_rounding(int attempt) {
  const KktState kkt(program_);
  const double rounding = KktState::kRoundingMultiple * kkt.rounding;
  const double harmless = attempt == 1 ? std::max(kExactViolation * rule_.unit(kkt), rounding) : rounding;
  const std::vector<Change> changes = clear_residues(program_, attempt <= kClearings ? harmless : -kInfinity);
  co_await program_.apply(changes, budget_);
  // SMO would free again what has just gone to its bound.
  if (changes.size() > program_.totals.size()) decomposition_.selector().prefer_active_set();
  if (is_recomputing_worthwhile(kkt)) co_await program_.recompute(budget_);
}

/// A fresh Kβ costs as much as a large solve, whose own has gathered little rounding unless β has wandered far.
bool Solver::is_recomputing_worthwhile(const KktState& kkt) const {
  constexpr double kLongPath = 64;
  constexpr Index kFewRows = 500;
  // A precise sum is far closer than the sum of its updates, and even a fit that stops at the tolerance may need that.
  const double gathered = kEpsilon * program_.largest_magnitude() * program_.path_length;
  const bool needs_precision = options_.exact || gathered > 1e-4 * rule_.tolerance(kkt);
  const bool is_cheap = program_.gram->sums_precisely() || (options_.exact && length(program_.rows) <= kFewRows);
  return (is_cheap && needs_precision) || program_.path_length > kLongPath * kkt.beta_norm ||
         rule_.tolerance(kkt) < kLongPath * kkt.rounding;
}

/// Where a column is so wide that the linear kernel's rounding hides the others, the features still tell them apart.
Job<> Solver::refine_on_wide_columns() {
  const KktState kkt(program_);
  if (rule_.is_negligible(kkt) || !has_wide_columns(program_)) co_return;
  Checkpoint before(program_, kkt);
  co_await solve_by_proximal_steps(program_, options_, progress_, budget_);
  co_await round_jointly(program_, budget_);
  before.restore_if_better(program_);
}

}  // namespace softmargin::qp
