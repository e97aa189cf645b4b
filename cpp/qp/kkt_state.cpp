#include "qp/kkt_state.hpp"

#include <cmath>
#include <utility>

namespace softmargin::qp {

double MultiplierBounds::multiplier() const {
  if (free_count > 0) return free_gradient_sum / free_count;
  if (std::isinf(max_up)) return std::isinf(min_low) ? 0 : min_low;
  return std::isinf(min_low) ? max_up : (max_up + min_low) / 2;
}

[[gnu::flatten]] KktState::KktState(const Program& program) {
  std::array<double, kMostConstraints> up_magnitude{};
  std::array<double, kMostConstraints> low_magnitude{};
  double norm = 0;
  double free_norm = 0;
  double quadratic = 0;
  double linear = 0;
  Index position = 0;
  Index free_position = -1;
  double row_beta = 0;
  const double* const k_betas = program.k_beta.data();
  for (const Variable& variable : program.variables) {
    const double k_beta = k_betas[variable.position];
    const double gradient = variable.linear - k_beta;
    MultiplierBounds& bounds = constraints[variable.constraint];
    linear = std::max(linear, std::abs(variable.linear));
    if (both(gradient > bounds.max_up, variable.can_rise())) {
      bounds.max_up = gradient;
      up_magnitude[variable.constraint] = variable.magnitude;
    }
    if (both(gradient < bounds.min_low, variable.can_fall())) {
      bounds.min_low = gradient;
      low_magnitude[variable.constraint] = variable.magnitude;
    }
    if (variable.beta != 0) {
      // The variables of a row count by their sum.
      const double before = std::exchange(position, variable.position) == variable.position ? row_beta : 0;
      row_beta = before + variable.beta;
      norm += (std::abs(row_beta) - std::abs(before)) * variable.magnitude;
      quadratic += variable.beta * k_beta;
    }
    if (variable.is_free()) {
      bounds.free_count += 1;
      free_rows += std::exchange(free_position, variable.position) != variable.position;
      bounds.free_gradient_sum += gradient;
      free_norm += std::abs(variable.beta) * variable.magnitude;
    }
  }
  largest_linear = linear;
  beta_norm = inexact_norm = norm = std::max(norm, free_norm);
  if (program.gram->sums_precisely()) {
    // w is summed in twice the precision, and a β on its bound is exact. What is left is the rounding of the free β,
    // and that of w·x.
    inexact_norm = std::min(norm, free_norm + 4 * std::sqrt(std::abs(quadratic)) + 16 * kEpsilon * norm);
  }
  for (Index c = 0; c < length(program.totals); ++c) {
    violation = std::max(violation, constraints[c].violation());
    rounding = std::max(rounding, rounding_at(std::max(up_magnitude[c], low_magnitude[c])));
    free_count += constraints[c].free_count;
  }
}

}  // namespace softmargin::qp
