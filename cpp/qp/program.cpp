#include "qp/program.hpp"

#include <cmath>
#include <utility>

#include "base/precise_sum.hpp"
#include "kernel/linear_kernel.hpp"
#include "qp/change_expansion.hpp"

namespace softmargin::qp {

Program::Program(Gram& kernel, std::vector<CacheGroup> cache_groups, Index variables_per_row)
    : gram(&kernel), groups(std::move(cache_groups)) {
  for (const CacheGroup& group : groups) rows.insert(rows.end(), group.rows.begin(), group.rows.end());
  variables.resize(rows.size() * variables_per_row);
  for (Index n = 0; n < size(); ++n) {
    variables[n].position = n / variables_per_row;
    variables[n].magnitude = kernel.magnitude(row_of(n));
  }
  k_beta.resize(rows.size());
}

std::vector<Index> Program::rows_of(std::span<const Index> indices) const {
  std::vector<Index> found(indices.size());
  std::ranges::transform(indices, found.begin(), [&](Index n) { return row_of(n); });
  return found;
}

std::vector<Index> Program::free_variables() const {
  return indices_where(size(), [&](Index n) { return variables[n].is_free(); });
}

std::vector<double> Program::betas() const {
  std::vector<double> values(size());
  std::ranges::transform(variables, values.begin(), &Variable::beta);
  return values;
}

std::vector<double> Program::beta_by_row() const {
  std::vector<double> beta(rows.size());
  for (const Variable& variable : variables) beta[variable.position] += variable.beta;
  return beta;
}

double Program::objective() const {
  double sum = 0;
  for (const Variable& variable : variables) sum += variable.beta * (variable.linear - k_beta[variable.position] / 2);
  return sum;
}

double Program::largest_magnitude() const {
  double largest = 0;
  for (const Variable& variable : variables) largest = std::max(largest, variable.magnitude);
  return largest;
}

bool Program::is_zero_feasible() const {
  return std::ranges::count(totals, 0.0) == length(totals) &&
         std::ranges::all_of(variables, [](const Variable& each) { return each.lower <= 0 && each.upper >= 0; });
}

double Program::excess(Index constraint) const {
  PreciseSum sum;
  for (const Variable& variable : variables) {
    if (variable.constraint == constraint) sum.add(variable.beta);
  }
  sum.add(-totals[constraint]);
  return sum.value();
}

double Program::linear_spread() const {
  const auto [least, most] = std::ranges::minmax(variables, {}, &Variable::linear);
  return (most.linear - least.linear) / 2;
}

double Program::gradient_scale() const {
  const double spread = linear_spread();
  double size = spread;
  if (!is_zero_feasible()) {
    const std::vector<double> beta = beta_by_row();
    double norm = 0;
    for (Index position = 0; position < length(rows); ++position) {
      norm += std::abs(beta[position]) * gram->magnitude(rows[position]);
      if (spread == 0) size = std::max(size, std::abs(k_beta[position]));
    }
    size = std::max(size, 1e-9 * norm * largest_magnitude());
  }
  return size > 0 ? size : 1;
}

std::vector<double> Program::weight_vector() const {
  if (!gram->kernel().properties.is_linear) return {};
  ChangeExpansion from_zero(*gram);
  for (Index n = 0; n < size(); ++n) from_zero.add(row_of(n), 0, variables[n].beta);
  return softmargin::weight_vector(gram->rows(), from_zero.expansion());
}

void Program::scale(double multiple) {
  const auto scaled = [&](double value) { return multiple == 0 ? 0 : multiple * value; };  // Even of NaN.
  for (Variable& variable : variables) variable.set_clipped(scaled(variable.beta));
  for (double& value : k_beta) value = scaled(value);
  path_length = scaled(path_length);
}

void Program::swap_betas(std::span<double> values) {
  for (Index n = 0; n < size(); ++n) std::swap(variables[n].beta, values[n]);
}

std::vector<Change> Program::changes_to(std::span<const double> values) const {
  std::vector<Change> changes;
  for (Index n = 0; n < size(); ++n) {
    if (values[n] != variables[n].beta) changes.push_back({n, values[n]});
  }
  return changes;
}

Job<double> Program::apply(std::vector<Change> changes, Budget& budget) {
  ChangeExpansion terms(*gram);
  for (const auto [n, beta] : changes) {
    path_length += std::abs(beta - variables[n].beta) * variables[n].magnitude;
    terms.add(row_of(n), std::exchange(variables[n].beta, beta), beta);
  }
  const Expansion expansion = terms.expansion();
  co_await gram->accumulate(groups, expansion, k_beta, budget, precision);
  co_return gram->accumulate_cost(is_cached(), length(rows), expansion.size(), precision);
}

Job<> Program::recompute(Budget& budget) {
  ChangeExpansion terms(*gram);
  path_length = 0;
  precision = Precision::full;
  for (const Variable& variable : variables) {
    path_length += std::abs(variable.beta) * variable.magnitude;
    terms.add(variable.position, 0, variable.beta);
  }
  const auto [support, coefficients] = terms.expansion();
  std::ranges::fill(k_beta, 0);
  if (is_cached() || gram->sums_precisely()) {
    const std::vector<Index> sources = gather(rows, support);
    co_return co_await gram->accumulate(groups, {sources, coefficients}, k_beta, budget);
  }

  // With the sources first among the targets, the values between them are computed once.
  std::vector<Index> order(support.begin(), support.end());
  for (const Index position : support) k_beta[position] = 1;
  for (Index position = 0; position < length(rows); ++position) {
    if (k_beta[position] == 0) order.push_back(position);
  }
  const std::vector<Index> targets = gather(rows, order);
  const CacheGroup group{.rows = targets};
  std::vector<double> sums(targets.size());
  co_await gram->accumulate({&group, 1}, {group.rows.first(support.size()), coefficients}, sums, budget);
  for (Index k = 0; k < length(order); ++k) k_beta[order[k]] = sums[k];
}

}  // namespace softmargin::qp
