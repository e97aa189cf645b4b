#include "svm/certificate.hpp"

#include <algorithm>
#include <cmath>

#include "base/precise_sum.hpp"
#include "qp/kkt_state.hpp"

namespace softmargin {

namespace {

Category category_of(const qp::Variable& variable) {
  if (variable.beta == 0) return Category::non_sv;
  return variable.is_free() ? Category::free : Category::bounded;
}

/// Each variable stands for one inequality, side × f ≥ side × linear term. A row's slack is by how much it breaks one.
void describe_rows(const Problem& problem, const Answer& answer, const qp::KktState& kkt, RowList order,
                   Solution& solution) {
  const qp::Program& program = answer.program;
  const Index per_row = problem.formulation().variables_per_row;
  const bool is_regression = problem.task == Task::regression;
  solution.beta = solution.alpha = solution.slack = std::vector<double>(order.size());
  (is_regression ? solution.residual : solution.margin).resize(order.size());
  solution.category.resize(order.size());
  for (Index k = 0; k < length(order); ++k) {
    const Index position = order[k];
    const double y = problem.examples.y[position];
    const double f = program.k_beta[position] + answer.bias;
    (is_regression ? solution.residual : solution.margin)[k] = is_regression ? y - f : y * f;
    for (Index v = 0; v < per_row; ++v) {
      const qp::Variable& variable = program.variables[position * per_row + v];
      const double shortfall = (is_regression ? 1 - 2 * v : y) * (variable.linear - f);
      // Only a bounded row has slack at the optimum. What rounding gives to another, a large C would magnify.
      const bool is_rounding = category_of(variable) != Category::bounded &&
                               shortfall <= 2 * kkt.rounding_at(variable.magnitude) &&
                               shortfall <= kkt.violation + 2 * kkt.rounding_at(0);
      if (!is_rounding) solution.slack[k] = std::max(shortfall, solution.slack[k]);
      solution.beta[k] += variable.beta;
      solution.category[k] = std::max(solution.category[k], category_of(variable));
    }
    solution.alpha[k] = std::abs(solution.beta[k]);
  }
}

/// βᵀKβ, which cancels badly at a large C. The linear kernel has a better way.
double squared_norm(const Answer& answer) {
  PreciseSum sum;
  for (const double weight : answer.w) sum.add(square(weight));
  if (answer.w.empty()) {
    for (const qp::Variable& variable : answer.program.variables)
      sum.add(variable.beta * answer.program.k_beta[variable.position]);
  }
  return sum.value();
}

/// The dual is pᵀβ − ½‖w‖², and the primal ½‖w‖² + Σ bound × slack + bias × Σ β.
void add_objectives(const Problem& problem, const Answer& answer, RowList order, double tolerance, Solution& solution) {
  const qp::Program& program = answer.program;
  PreciseSum linear;
  for (const qp::Variable& variable : program.variables) linear.add(variable.linear * variable.beta);
  PreciseSum loss;
  loss.add(answer.bias * program.totals.front());
  bool breaks_hard_margin = false;
  for (Index k = 0; k < length(order); ++k) {
    const Index first_variable = order[k] * problem.formulation().variables_per_row;
    const double bound = program.variables[first_variable].width();
    if (std::isfinite(bound)) loss.add(bound * solution.slack[k]);
    breaks_hard_margin |= std::isinf(bound) && solution.slack[k] > tolerance;
  }
  const double norm_squared = squared_norm(answer);
  const bool is_infeasible = breaks_hard_margin || std::isnan(loss.value());
  solution.norm_w = std::sqrt(std::max(norm_squared, 0.0));
  solution.report.dual = linear.value() - norm_squared / 2 + answer.dual_offset;
  solution.report.primal = is_infeasible ? kInfinity : norm_squared / 2 + loss.value() + answer.primal_offset;
}

}  // namespace

std::vector<Index> positions_by_row(const Problem& problem) {
  // The rows of each group ascend.
  const std::vector<Index> positions = indices_below(length(problem.rows));
  const auto middle = positions.begin() + length(problem.program.groups.front().rows);
  std::vector<Index> merged(positions.size());
  std::merge(positions.begin(), middle, middle, positions.end(), merged.begin(),
             [&](Index a, Index b) { return problem.rows[a] < problem.rows[b]; });
  return merged;
}

Solution certify(const Problem& problem, const Answer& answer, double tolerance) {
  const qp::KktState kkt(answer.program);
  const qp::MultiplierBounds& bounds = kkt.constraints[0];
  const std::vector<Index> order = positions_by_row(problem);
  Solution solution;
  solution.rows = gather(problem.rows, order);
  solution.bias = answer.bias;
  solution.bias_interval = {answer.bias, answer.bias};
  if (bounds.free_count == 0 && bounds.max_up <= bounds.min_low)
    solution.bias_interval = {bounds.max_up, bounds.min_low};
  solution.w = answer.w;
  solution.C = answer.hyperparameters.c;
  solution.epsilon = answer.hyperparameters.epsilon;
  describe_rows(problem, answer, kkt, order, solution);
  add_objectives(problem, answer, order, tolerance, solution);
  solution.report.status = answer.status;
  solution.report.kkt_violation = answer.violation.value_or(kkt.violation);
  return solution;
}

}  // namespace softmargin
