#include "svm/problem.hpp"

#include <algorithm>
#include <utility>

#include "qp/kkt_state.hpp"
#include "qp/solve.hpp"
#include "qp/start.hpp"
#include "svm/bias.hpp"

namespace softmargin {

namespace {

/// The caller's numbers for rows of the problem's feature space. A space that has other rows numbers them as the caller
/// does.
std::vector<Index> callers_rows(const Problem& problem, RowList in_space) {
  const std::vector<Index>& own = problem.program.rows;
  std::vector<Index> rows;
  for (const Index row : in_space) {
    const auto found = std::ranges::find(own, row);
    rows.push_back(found == own.end() ? row : problem.rows[found - own.begin()]);
  }
  return rows;
}

}  // namespace

void SolveSummary::include(const SolveSummary& other) {
  status = std::max(status, other.status);
  iterations += other.iterations;
  if (!failure) failure = other.failure;
}

Job<std::optional<Failure>> Problem::state(const Weighting& weighting, Hyperparameters given,
                                           std::optional<std::vector<double>> guess, Budget& budget) {
  constexpr double kLargestMagnitude = 1e125;  // Leaves room for sums and products of kernel values.
  for (const qp::Variable& variable : program.variables) {
    if (!(variable.magnitude <= kLargestMagnitude))
      co_return Failure{Failure::Cause::kernel_overflow, {rows[variable.position]}};
  }
  if (task == Task::classification && given.nu) {
    if (std::optional<Failure> failure = weighting.check_nu(*given.nu)) co_return failure;
  }
  // Even a fit that is stopped at once passes over its variables many times, and hundreds of those must pause too.
  constexpr double kBookkeeping = 500;
  co_await budget.spend(kBookkeeping * program.size());
  hyperparameters = given;
  examples.weights = weighting.weights_of(rows);
  formulation().state(program, examples, hyperparameters);

  // Each variable of a row takes the part of its β that fits its box.
  std::vector<double> by_variable(guess && guess->empty() ? 0 : program.size());
  for (Index n = 0; n < length(by_variable); ++n) {
    by_variable[n] = guess ? (*guess)[program.variables[n].position] : program.variables[n].beta;
  }
  co_await qp::start_from(program, std::move(by_variable), budget);
  co_return std::nullopt;
}

Job<SolveSummary> Problem::solve(qp::Options options, qp::Progress& progress, Budget& budget) {
  options.is_relative_to_gap = formulation().is_relative_to_gap;
  options.refines = !program.gram->rows().is_single();
  if (std::ranges::any_of(program.variables, [](const qp::Variable& each) { return std::isinf(each.width()); })) {
    options.exact_rows = &space->exact_rows();
  }
  const qp::Summary solved = co_await qp::solve(program, std::move(options), progress, budget);
  SolveSummary summary{solved.status, progress.iterations, kernel_failure(), solved.exact};
  if (solved.unbounded && !summary.failure) {
    const bool is_indefinite = solved.unbounded->is_indefinite;
    summary.failure = {is_indefinite ? Failure::Cause::indefinite_kernel : Failure::Cause::not_separable,
                       callers_rows(*this, solved.unbounded->rows)};
  }
  co_return summary;
}

std::optional<Failure> Problem::kernel_failure() const {
  const std::optional<std::array<Index, 2>> pair =
      space->failed_pair ? space->failed_pair : program.gram->failed_pair();
  if (!pair) return std::nullopt;
  return Failure{Failure::Cause::kernel_not_finite, callers_rows(*this, *pair)};
}

Answer Problem::iterate(Status status) const {
  Answer answer{program, hyperparameters, status, program.weight_vector()};
  if (formulation().read != nullptr) formulation().read(answer, examples);
  answer.bias = qp::KktState(answer.program).constraints[0].multiplier();
  return answer;
}

Answer Problem::answer(SolveSummary& summary) const {
  Answer answer = iterate(summary.status);
  answer.bias = final_bias(answer.program, task, summary.status);
  if (!answer.has_margin && !summary.failure) {
    const auto of_other_class = std::ranges::find(examples.y, -examples.y.front()) - examples.y.begin();
    summary.failure = {Failure::Cause::no_margin, {rows.front(), rows[of_other_class]}};
  }
  return answer;
}

Job<> hold_out(qp::Program& program, std::span<const Index> variables, Budget& budget) {
  for (const Index n : variables) program.variables[n].lower = program.variables[n].upper = 0;
  return qp::restore_feasibility(program, budget);
}

}  // namespace softmargin
