#include "solver/survey.hpp"

#include <cmath>

namespace softmargin {

template <class Gradient>
void Survey::scan(std::span<const Variable> variables, Gradient gradient_at) {
  double floor_magnitude = 0;
  double ceiling_magnitude = 0;
  for (Index n = 0; n < length(variables); ++n) {
    const Variable& variable = variables[n];
    const double gradient = gradient_at(n);
    mass += std::abs(variable.beta) * variable.magnitude;
    if (gradient > floor && variable.can_rise()) {
      floor = gradient;
      floor_magnitude = variable.magnitude;
    }
    if (gradient < ceiling && variable.can_fall()) {
      ceiling = gradient;
      ceiling_magnitude = variable.magnitude;
    }
    if (variable.is_free()) {
      free_count += 1;
      free_gradient_sum += gradient;
    }
  }
  noise = noise_at(std::max(floor_magnitude, ceiling_magnitude));
}

Survey::Survey(const Dual& dual) {
  scan(dual.variables, [&](Index n) { return dual.gradient(n); });
}

Survey::Survey(const Subproblem& subproblem) {
  scan(subproblem.variables, [&](Index a) { return subproblem.gradient[a]; });
}

double Survey::bias() const {
  if (free_count > 0) return free_gradient_sum / free_count;
  if (std::isinf(floor)) return std::isinf(ceiling) ? 0 : ceiling;
  return std::isinf(ceiling) ? floor : (floor + ceiling) / 2;
}

}  // namespace softmargin
