#include "teaching/steps.hpp"

#include <utility>

#include "qp/stopping_rule.hpp"

namespace softmargin {

namespace {

/// A step moves only a subproblem, and reaches the other rows much later. So each is repeated on a copy of the problem.
class StepReplay {
 public:
  StepReplay(const PreparedSet& set, Problem start, std::function<void(const Fit&)> show, Budget& budget)
      : set_(set),
        copy_(std::move(start)),
        show_(std::move(show)),
        budget_(budget),
        options_(solver_options(set.settings())),
        rule_(options_, copy_.program) {
    options_.is_relative_to_gap = copy_.formulation().is_relative_to_gap;
  }

  /// Every iterate has a true certificate, though the fit itself may start in single precision.
  Job<> use_double_precision() { return copy_.program.recompute(budget_); }

  [[nodiscard]] Budget::Payment show() const {
    const Answer answer = copy_.iterate(Status::limit);
    Fit iterate{std::nullopt, set_.solution_of(copy_, answer), set_.function_of(copy_, answer)};
    iterate.solution.report.iterations = steps_;
    show_(iterate);
    return budget_.pause();
  }

  Job<> replay(std::vector<qp::Change> changes) {
    qp::Program& program = copy_.program;
    if (++steps_ >= options_.max_iterations || has_met_tolerance_ || budget_.stopped()) co_return;
    std::erase_if(changes, [&](qp::Change change) { return change.beta == program.variables[change.index].beta; });
    if (changes.empty()) co_return;

    co_await program.apply(std::move(changes), budget_);
    // A certificate may carry the rounding of its own β, but not that of the whole way there.
    if (program.path_length > 2 * qp::KktState(program).beta_norm) co_await program.recompute(budget_);
    has_met_tolerance_ = rule_.is_optimal(qp::KktState(program));
    if (!has_met_tolerance_) co_await show();
  }

 private:
  const PreparedSet& set_;
  Problem copy_;
  std::function<void(const Fit&)> show_;
  Budget& budget_;
  qp::Options options_;
  qp::StoppingRule rule_;
  std::int64_t steps_ = 0;
  bool has_met_tolerance_ = false;
};

}  // namespace

Job<Fit> fit_step_by_step(PreparedSet& set, FitRequest request, std::function<void(const Fit&)> show,
                          qp::Progress& progress, Budget& budget) {
  Problem problem = set.problem(request.pair);
  std::optional<Failure> failure = co_await start_fit(set, problem, std::move(request.start), budget);
  if (failure) co_return Fit{std::move(failure)};
  StepReplay steps(set, problem, std::move(show), budget);
  co_await steps.use_double_precision();
  co_await steps.show();
  qp::IterationObserver observer = [&](std::vector<qp::Change> changes) { return steps.replay(std::move(changes)); };
  co_return co_await finish_fit(set, problem, std::move(observer), progress, budget);
}

}  // namespace softmargin
