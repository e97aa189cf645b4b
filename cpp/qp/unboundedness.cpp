#include "qp/unboundedness.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/precise_sum.hpp"
#include "data/equal_rows.hpp"
#include "kernel/exact_rank.hpp"
#include "kernel/linear_kernel.hpp"
#include "qp/nearest_ray.hpp"

namespace softmargin::qp {

namespace {

double norm_of(const Subproblem& sub, const Direction& direction) {
  double norm = 0;
  for (Index k = 0; k < length(direction.variables); ++k) {
    norm += std::abs(direction.weights[k]) * sub.variables[direction.variables[k]].magnitude;
  }
  return norm;
}

/// The direction without the weights that may be mere rounding. Empty if any other leads to a bound.
Direction endless_part(const Subproblem& sub, const Direction& direction, double negligible) {
  double total = 0;
  for (const double weight : direction.weights) total += std::abs(weight);
  const double norm = norm_of(sub, direction);
  Direction ray;
  for (Index k = 0; k < length(direction.variables); ++k) {
    const Variable& variable = sub.variables[direction.variables[k]];
    const double weight = direction.weights[k];
    const double size = std::abs(weight) / negligible;
    if (size <= total && size * variable.magnitude <= norm) continue;
    if (!std::isinf(variable.bound(weight))) return {};
    ray.variables.push_back(direction.variables[k]);
    ray.weights.push_back(weight);
  }
  return ray;
}

/// K d at one variable, in twice the precision, where the first weight is taken to be exactly what balances the others.
PreciseSum k_times(const Subproblem& sub, const Direction& ray, Index at) {
  PreciseSum sum;
  for (Index k = 1; k < length(ray.variables); ++k) {
    sum.add_product(ray.weights[k], sub.kernel(at)[ray.variables[k]]);
    sum.add_product(-ray.weights[k], sub.kernel(at)[ray.variables.front()]);
  }
  return sum;
}

double curvature(const Subproblem& sub, const Direction& ray) {
  const PreciseSum at_origin = k_times(sub, ray, ray.variables.front());
  PreciseSum sum;
  for (Index k = 1; k < length(ray.variables); ++k) {
    sum.add_product(ray.weights[k], k_times(sub, ray, ray.variables[k]));
    sum.add_product(-ray.weights[k], at_origin);
  }
  return sum.value();
}

/// Σ d x, with the first weight as in `k_times`.
std::vector<double> combined_rows(const Matrix& rows, const Subproblem& sub, const Direction& ray) {
  std::vector<Index> sources = gather(sub.rows, ray.variables);
  std::vector<double> coefficients = ray.weights;
  for (const double weight : ray.weights) {
    sources.push_back(sub.rows[ray.variables.front()]);
    coefficients.push_back(-weight);
  }
  return weight_vector(rows, {sources, coefficients});
}

/// If the ray's points are dependent at all, is their dependence sure to have the ray's signs? Fix the last weight. The
/// others then solve a system in H, and err by at most |H⁻¹| times the bound on its residual.
Job<bool> has_certain_signs(const Gram& gram, const Subproblem& sub, const Direction& ray, double kernel_error,
                            Budget& budget) {
  const Index last = length(ray.variables) - 1;
  const double solve_cost = 2 * Basis::solve_cost(last);
  Basis basis(sub);
  for (Index k = 0; k < last; ++k) {
    if (!basis.add_if_independent(ray.variables[k], kernel_error)) co_return false;
    co_await budget.spend(solve_cost);
  }
  const Index entering = ray.variables[last];
  const Direction null = basis.entering(entering, basis.project(entering), std::copysign(1.0, ray.weights[last]));

  const double norm = norm_of(sub, null);
  if (curvature(sub, null) > 64 * kernel_error * square(norm)) co_return false;  // They are plainly independent.

  // A linear kernel has a better way to K d: through Σ d x, which is next to 0. Only the rounding of the rows is left.
  const bool is_linear = gram.kernel().properties.is_linear;
  const std::vector<double> w = is_linear ? combined_rows(gram.rows(), sub, null) : std::vector<double>();
  const auto k_d = [&](Index a) {
    return is_linear ? gram.rows().row(sub.rows[a]).dot(w) : k_times(sub, null, a).value();
  };
  const double rounding =
      (is_linear ? 4 * kEpsilon + kernel_error * std::sqrt(65 * kernel_error) : kernel_error) * norm;
  const double at_origin = k_d(basis.origin(0));
  std::vector<double> errors(last);
  for (Index k = 1; k < last; ++k) {
    const Index member = ray.variables[k];
    const double residual = std::abs(k_d(member) - at_origin) +
                            rounding * (sub.variables[member].magnitude + sub.variables[basis.origin(0)].magnitude);
    const Direction influence = basis.lowering(Eigen::VectorXd::Unit(last - 1, k - 1));
    for (Index j = 0; j < last; ++j) errors[j] += std::abs(influence.weights[j]) * residual;
    co_await budget.spend(solve_cost);
  }
  for (Index k = 0; k < last; ++k) {
    if (!(null.weights[k] * std::copysign(1.0, ray.weights[k]) > 2 * errors[k])) co_return false;
  }
  co_return true;
}

/// A bound on the rounding in a kernel value of these rows, relative to their magnitudes.
double kernel_error(const Gram& gram, RowList rows) {
  if (gram.kernel().takes(KernelArgument::stored_value)) return kEpsilon;
  Index terms = 0;
  for (const Index row : rows) terms = std::max(terms, gram.rows().row(row).size());
  return kEpsilon * (terms + 4) * std::max(gram.kernel().properties.polynomial.value_or(Polynomial{}).degree, 1);
}

/// Whether the kernel's values can be had without rounding.
bool has_exact_values(const Kernel& kernel) {
  return kernel.properties.polynomial || kernel.takes(KernelArgument::stored_value);
}

}  // namespace

void UnboundednessProver::examine_equal_rows(const Program& program) {
  if (exact_rows_ == nullptr) return;
  const std::vector<Variable>& variables = program.variables;
  const std::vector<Index> endless =
      indices_where(program.size(), [&](Index n) { return std::isinf(variables[n].width()); });
  const std::vector<Index> rows = program.rows_of(endless);
  const std::vector<Index> first_equal = first_equal_rows(*exact_rows_, rows);
  const auto gains = [&](const Variable& rising, const Variable& falling) {
    return std::isinf(rising.upper) && std::isinf(falling.lower) && rising.linear > falling.linear;
  };
  for (Index k = 0; k < length(endless) && !proof_; ++k) {
    const Variable& first = variables[endless[first_equal[k]]];
    const Variable& later = variables[endless[k]];
    if (gains(first, later) || gains(later, first)) proof_ = {{rows[first_equal[k]], rows[k]}};
  }
}

Job<> UnboundednessProver::examine(const Subproblem& subproblem, const Direction& suspect, bool is_thorough,
                                   Budget& budget) {
  Direction extremes;
  if (is_thorough) {
    const auto [least, most] = std::ranges::minmax_element(suspect.weights);
    const auto first = suspect.weights.begin();
    extremes = {{suspect.variables[most - first], suspect.variables[least - first]}, {1, -1}};
  }
  return search(subproblem, suspect, std::move(extremes), budget);
}

Job<> UnboundednessProver::examine_surplus(const Subproblem& subproblem, Index rank, Budget& budget) {
  constexpr Index kManyDimensions = 50;
  Direction point;
  if (exact_rows_ != nullptr && has_exact_values(gram_.kernel()) && rank >= kManyDimensions)
    point.variables = subproblem.free_by_magnitude();
  // A program that has a maximum may show the sign again and again, so ever fewer are followed up.
  if (length(point.variables) <= 1.1 * rank || !std::has_single_bit(++surpluses_)) point = {};
  for (const Index a : point.variables) point.weights.push_back(subproblem.variables[a].beta);
  return search(subproblem, {}, std::move(point), budget);
}

Job<> UnboundednessProver::search(const Subproblem& subproblem, Direction suspect, Direction start, Budget& budget) {
  if (exact_rows_ == nullptr || gram_.kernel().properties.is_positive_definite) co_return;
  co_await try_direction(subproblem, suspect, budget);
  if (start.variables.empty() || proof_ || work_left_ <= 0) co_return;
  const Direction ray = co_await nearest_ray(subproblem, start, budget);
  co_await try_direction(subproblem, ray, budget);
}

Job<> UnboundednessProver::try_direction(const Subproblem& subproblem, const Direction& suspect, Budget& budget) {
  std::size_t tried = 0;
  for (const double negligible : {1e-13, 1e-10, 1e-7}) {
    const Direction ray = endless_part(subproblem, suspect, negligible);
    if (budget.stopped() || work_left_ <= 0 || ray.variables.size() < 2 || ray.variables.size() == tried) continue;
    tried = ray.variables.size();
    work_left_ -= 1e4 + square(static_cast<double>(tried)) * (20 + 0.3 * static_cast<double>(tried));
    if (co_await proves(subproblem, ray, budget)) {
      // The stored kernel of dependent rows may be indefinite by the rounding of its values alone.
      const double rounding = has_exact_values(gram_.kernel()) ? 1e-12 * square(norm_of(subproblem, ray)) : 0;
      proof_ = {gather(subproblem.rows, ray.variables), curvature(subproblem, ray) < -rounding};
      co_return;
    }
  }
}

Job<bool> UnboundednessProver::proves(const Subproblem& subproblem, const Direction& ray, Budget& budget) {
  const Kernel& kernel = gram_.kernel();
  const std::vector<Index> rows = gather(subproblem.rows, ray.variables);
  const double error = kernel_error(gram_, rows);

  if (!kernel.properties.is_positive_semidefinite) {
    const double doubt = kernel.takes(KernelArgument::stored_value) ? square(kEpsilon) * length(rows) : error;
    if (curvature(subproblem, ray) < -doubt * square(norm_of(subproblem, ray))) co_return true;
  }
  double slope = 0;
  for (Index k = 0; k < length(rows); ++k) slope += ray.weights[k] * subproblem.variables[ray.variables[k]].linear;
  if (!has_exact_values(kernel) || slope <= 0) co_return false;
  if (!co_await has_certain_signs(gram_, subproblem, ray, error, budget)) co_return false;
  if (length(rows) > gram_.dimension() + 1) co_return true;
  co_return co_await are_dependent(kernel, *exact_rows_, rows, budget);
}

void UnboundednessProver::examine_point(const Program& program) {
  if (exact_rows_ == nullptr || proof_ || gram_.kernel().properties.is_positive_semidefinite) return;
  std::vector<Index> rows;
  PreciseSum quadratic;
  for (const Variable& variable : program.variables) {
    if (variable.beta == 0) continue;
    rows.push_back(program.rows[variable.position]);
    quadratic.add_product(variable.beta, program.k_beta[variable.position]);
  }
  const double doubt = kernel_error(gram_, rows) + kEpsilon * length(rows);
  if (quadratic.value() < -doubt * square(std::max(KktState(program).beta_norm, program.path_length)))
    proof_ = {rows, true};
}

}  // namespace softmargin::qp
