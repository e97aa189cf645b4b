#include "solver/survey.hpp"

#include <cmath>

namespace softmargin {

Survey::Survey(const Dual& dual) {
  double floor_magnitude = 0;
  double ceiling_magnitude = 0;
  for (Index n = 0; n < dual.size(); ++n) {
    const Variable& variable = dual.variables[n];
    const double gradient = dual.gradient(n);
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

double Survey::bias() const {
  if (free_count > 0) return free_gradient_sum / free_count;
  if (std::isinf(floor)) return std::isinf(ceiling) ? 0 : ceiling;
  return std::isinf(ceiling) ? floor : (floor + ceiling) / 2;
}

}  // namespace softmargin
