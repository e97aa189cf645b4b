#include "solver/solve.hpp"

#include <utility>

#include "solver/settle.hpp"
#include "solver/vertex.hpp"

namespace softmargin {

namespace {

class Solver {
 public:
  Solver(Dual& dual, const SolverOptions& options, Progress& progress, Budget& budget)
      : dual_(dual),
        options_(options),
        progress_(progress),
        budget_(budget),
        spectator_(options.spectator),
        conflicts_(*dual.gram, options.exact_rows),
        ascent_(dual, conflicts_, progress, budget) {}

  Task<Verdict> run() {
    progress_ = {};
    conflicts_.examine_twins(dual_);
    if (spectator_ != nullptr) co_await spectator_->show(budget_);
    const Ending ending =
        co_await converge({options_.tolerance, options_.polish == Polish::always, options_.max_iterations});
    if (ending == Ending::reached && options_.polish == Polish::if_cheap) co_await polish_if_cheap();
    if (ending == Ending::stalled) conflicts_.examine_point(dual_);

    const Status shortfall = ending == Ending::interrupted ? Status::limit : Status::stalled;
    co_return Verdict{Survey(dual_).violation() <= options_.tolerance ? Status::optimal : shortfall, conflicts_.rows()};
  }

 private:
  static constexpr int kAttempts = 4;

  /// Climbs, clears away the rounding, and looks again, for what seemed converged may not be. The best point is kept.
  Task<Ending> converge(Aim aim) {
    Snapshot best;
    for (int attempt = 1;; ++attempt) {
      const Ending ending = co_await ascent_.climb(aim, std::exchange(spectator_, nullptr));
      if (aim.to_working_precision && ending == Ending::reached) co_await choose_vertex();
      co_await clear_rounding(attempt);
      const Survey survey(dual_);
      if (survey.violation() <= aim.violation(Survey::kNearNoise * survey.noise)) co_return Ending::reached;

      const bool improved = survey.violation() < best.violation;
      const bool is_hopeless =
          ending == Ending::stalled && (conflicts_.has_found() || survey.violation() > kRuinousNoise);
      if (ending == Ending::interrupted || is_hopeless || attempt == kAttempts) {
        if (!improved && !best.sums.empty()) restore(std::move(best));
        co_return ending == Ending::interrupted ? ending : Ending::stalled;
      }
      if (improved) best = snapshot(survey);
    }
  }

  Task<> choose_vertex() {
    const Survey survey(dual_);
    const std::vector<Change> changes = co_await slide_to_vertex(dual_, survey, budget_);
    co_await dual_.apply(changes, budget_);
  }

  /// From β, and then from its sums.
  Task<> clear_rounding(int attempt) {
    const Survey survey(dual_);
    const double noise = Survey::kNearNoise * survey.noise;
    const double harmless = attempt == 1 ? std::max(1e-9, noise) : noise;
    // What comes back after being cleared twice is no residue.
    const std::vector<Change> changes = settle(dual_, attempt <= 2 ? harmless : -kInfinity);
    co_await dual_.apply(changes, budget_);
    // SMO would free again what has just been settled.
    if (changes.size() > 1) ascent_.favour_active_set();
    if (is_refresh_worthwhile(survey)) co_await dual_.refresh(budget_);
  }

  /// Fresh sums cost as much as a large fit, whose own have gathered little rounding unless β has wandered far.
  [[nodiscard]] bool is_refresh_worthwhile(const Survey& survey) const {
    constexpr double kLongTravel = 64;
    const bool is_cheap = options_.polish == Polish::always || dual_.gram->formula().kind == KernelKind::linear;
    const bool is_needed = dual_.travel > kLongTravel * survey.mass || options_.tolerance < kLongTravel * survey.noise;
    return is_cheap || is_needed;
  }

  Task<> polish_if_cheap() {
    constexpr double kShare = 0.1;
    constexpr double kLikelyRounds = 3;
    const Survey survey(dual_);
    const double allowance = kShare * ascent_.work();
    if (kLikelyRounds * ascent_.active_set_round_cost(dual_, survey) > allowance) co_return;
    Snapshot unpolished = snapshot(survey);
    ascent_.favour_active_set();
    co_await converge({options_.tolerance, true, options_.max_iterations, ascent_.work() + allowance});
    if (Survey(dual_).violation() > unpolished.violation) restore(std::move(unpolished));
  }

  struct Snapshot {
    double violation = kInfinity;
    std::vector<Variable> variables;
    std::vector<double> sums;
  };

  [[nodiscard]] Snapshot snapshot(const Survey& survey) const {
    return {survey.violation(), dual_.variables, dual_.sums};
  }

  void restore(Snapshot earlier) {
    dual_.variables = std::move(earlier.variables);
    dual_.sums = std::move(earlier.sums);
  }

  Dual& dual_;
  const SolverOptions& options_;
  Progress& progress_;
  Budget& budget_;
  Spectator* spectator_;
  ConflictFinder conflicts_;
  Ascent ascent_;
};

}  // namespace

Task<Verdict> solve(Dual& dual, SolverOptions options, Progress& progress, Budget& budget) {
  Solver solver(dual, options, progress, budget);
  co_return co_await solver.run();
}

}  // namespace softmargin
