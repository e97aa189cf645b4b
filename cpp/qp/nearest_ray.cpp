#include "qp/nearest_ray.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "qp/active_set.hpp"

namespace softmargin::qp {

namespace {

/// Moves a variable that depends on the basis towards 0 with Kβ as it is, until it or a member gets there.
void eliminate(Subproblem& subproblem, const Basis& basis, Index variable) {
  const double sign = -std::copysign(1.0, subproblem.variables[variable].beta);
  const auto [variables, weights] = basis.entering(variable, basis.project(variable), sign);
  std::vector<double> steps(weights.size());
  for (Index k = 0; k < length(steps); ++k)
    steps[k] = weights[k] == 0 ? kInfinity : subproblem.variables[variables[k]].room(weights[k]) / std::abs(weights[k]);
  const double step = std::ranges::min(steps);
  for (Index k = 0; k < length(steps); ++k)
    subproblem.variables[variables[k]].move(weights[k] * (steps[k] == step ? kInfinity : step));
}

}  // namespace

Job<Direction> nearest_ray(Subproblem subproblem, const Direction& start, Budget& budget) {
  double magnitude = 0;
  for (Variable& variable : subproblem.variables) {
    variable.beta = 0;
    if (!std::isinf(variable.width())) variable.lower = variable.upper = 0;
    magnitude = std::max(magnitude, variable.magnitude);
  }
  std::array<double, 2> sums{};
  for (const double weight : start.weights) sums[weight > 0 ? 1 : 0] += std::abs(weight);
  if (sums[0] == 0 || sums[1] == 0) co_return {};

  // Each side is scaled to the same sum, which gives the gradients a scale of 1.
  std::ranges::fill(subproblem.gradient, 0);
  subproblem.gradient_scale = 1;
  for (Index k = 0; k < length(start.variables); ++k) {
    Variable& variable = subproblem.variables[start.variables[k]];
    if (variable.room(start.weights[k]) == 0) co_return {};
    variable.beta = start.weights[k] / sums[start.weights[k] > 0 ? 1 : 0] / square(magnitude);
    add_columns(std::array{subproblem.kernel(start.variables[k])}, std::array{-variable.beta},
                std::span(subproblem.gradient).first(subproblem.size()));
  }
  const Index fixed = start.variables[std::ranges::max_element(start.weights) - start.weights.begin()];
  subproblem.variables[fixed].lower = subproblem.variables[fixed].upper = subproblem.variables[fixed].beta;
  const StepCallback none;
  co_await run_active_set(subproblem, {1e-12, 3 * subproblem.size()}, nullptr, none, budget);

  Basis basis(subproblem);
  for (const Index a : subproblem.free_by_magnitude()) {
    while (length(start.variables) > 2 && subproblem.variables[a].is_free() && !budget.stopped()) {
      co_await budget.spend(4 * Basis::solve_cost(basis.rank()));
      if (basis.add_if_independent(a, Basis::kClearlyIndependent)) break;
      eliminate(subproblem, basis, a);
      basis.remove_those_at_bounds();
    }
  }

  Direction ray{subproblem.free_by_magnitude(), {}};
  ray.variables.push_back(fixed);
  for (const Index a : ray.variables) ray.weights.push_back(subproblem.variables[a].beta);
  co_return ray;
}

}  // namespace softmargin::qp
