#include "svm/fit.hpp"

#include <algorithm>
#include <utility>

#include "qp/single_phase.hpp"
#include "svm/calibration.hpp"
#include "svm/certificate.hpp"

namespace softmargin {

namespace {

DecisionRange range_of(const Problem& problem, const Answer& answer) {
  DecisionRange range;
  for (Index position = 0; position < length(problem.rows); ++position) {
    if (problem.examples.weights[position] == 0) continue;
    const double f = answer.program.k_beta[position] + answer.bias + problem.centre;
    range = {range.rows + 1, std::min(range.lowest, f), std::max(range.highest, f)};
  }
  return range;
}

}  // namespace

Job<Fit> fit(PreparedSet& set, FitRequest request, qp::Progress& progress, Budget& budget) {
  Problem problem = set.problem(request.pair);
  std::optional<Failure> failure = co_await start_fit(set, problem, std::move(request.start), budget);
  if (failure) co_return Fit{std::move(failure)};
  co_return co_await finish_fit(set, problem, nullptr, progress, budget);
}

Job<std::optional<Failure>> start_fit(const PreparedSet& set, Problem& problem, std::vector<double> start,
                                      Budget& budget) {
  const std::vector<Index> order = positions_by_row(problem);
  std::vector<double> guess(start.size());
  for (Index k = 0; k < length(start); ++k) {
    guess[order[k]] =
        problem.task == Task::classification ? problem.examples.y[order[k]] * std::abs(start[k]) : start[k];
  }
  qp::prefer_single_precision(problem.program, true);
  return problem.state(set.weighting(), set.settings().hyperparameters, std::move(guess), budget);
}

Job<Fit> finish_fit(const PreparedSet& set, Problem& problem, qp::IterationObserver observer, qp::Progress& progress,
                    Budget& budget) {
  const Settings& settings = set.settings();
  qp::Options options = solver_options(settings);
  // Few rows gain little, a regression's residuals are part of its answer, and the folds for probabilities start from
  // Kβ.
  constexpr Index kMostRowsInDouble = 2000;
  options.may_screen = problem.program.gram->rows().rows() > kMostRowsInDouble && !settings.probability &&
                       problem.task != Task::regression;
  options.observer = std::move(observer);
  SolveSummary summary = co_await problem.solve(std::move(options), progress, budget);
  const Answer answer = problem.answer(summary);
  if (summary.failure) co_return Fit{std::move(summary.failure)};

  Fit result{std::nullopt, set.solution_of(problem, answer), set.function_of(problem, answer),
             range_of(problem, answer)};
  result.solution.report.exact = summary.exact;
  result.solution.report.iterations = summary.iterations;
  if (settings.probability) {
    result.function.sigmoid = co_await calibrate(answer, problem.examples, settings, progress, budget);
    result.failure = problem.kernel_failure();
  }
  co_return result;
}

}  // namespace softmargin
