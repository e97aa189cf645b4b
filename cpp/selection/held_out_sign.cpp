#include "selection/held_out_sign.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solver/survey.hpp"

namespace softmargin {

namespace {

/// Keeps every inequality clear of rounding.
constexpr double kDoubt = 1e-6;

double diameter(const Dual& dual) {
  if (dual.gram->formula().kind == KernelKind::rbf) return std::numbers::sqrt2;
  return 2 * dual.largest_magnitude();
}

/// Whether the best bias for this w lies beyond `bias`, in the direction of `sign`: whether the loss still falls there.
bool best_bias_is_beyond(const Dual& dual, double bias, double sign) {
  double falling = 0;
  double rising = 0;
  for (Index n = 0; n < dual.size(); ++n) {
    const Variable& variable = dual.variables[n];
    const bool is_ahead = sign * (dual.gradient(n) - bias) > 0;
    if (variable.target == sign && is_ahead) falling += variable.width();
    if (variable.target != sign && !is_ahead) rising += variable.width();
  }
  return falling > rising * (1 + 1e-9);
}

}  // namespace

std::vector<Side> sides_without_refit(const Dual& dual) {
  const Survey survey(dual);
  const double bias = survey.bias();
  const double doubt = kDoubt + survey.violation();
  const double squared_diameter = square(diameter(dual));
  const std::vector<Index> free = dual.free_places();
  const auto others_can_take_over = [&](Index place) {
    const double beta = dual.variables[place].beta;
    double room = 0;
    for (const Index n : free) room += n == place ? 0 : dual.variables[n].room(beta);
    return room > std::abs(beta) * (1 + kDoubt);
  };

  std::vector<Side> sides(dual.size());
  for (Index n = 0; n < dual.size(); ++n) {
    const Variable& variable = dual.variables[n];
    const double margin = variable.target * (dual.sums[n] + bias);
    if (variable.beta == 0) {
      // w stays as it is. So does the bias, unless this row holds one end of its interval.
      const double end = variable.target > 0 ? survey.floor : survey.ceiling;
      if (!free.empty() || std::abs(dual.gradient(n) - end) > doubt) sides[n] = Side::own;
    } else if (margin < -doubt) {
      sides[n] = Side::other;  // Leaving a row out never lowers its loss.
    } else if (std::abs(variable.beta) * squared_diameter < margin - doubt && others_can_take_over(n)) {
      // Joachims' bound. Handing α to free variables gives a feasible point with a gap that shows ‖Δw‖ ≤ α D, and if
      // they have room to spare they still pin the bias.
      sides[n] = Side::own;
    }
  }
  return sides;
}

Side side_by_gap(const Dual& dual, Index place) {
  const Survey survey(dual);
  const double bias = survey.bias();
  double gap = 0;
  for (Index n = 0; n < dual.size(); ++n) {
    const Variable& variable = dual.variables[n];
    const double shortfall = variable.target * (dual.gradient(n) - bias);
    gap += variable.room(shortfall * variable.target) * std::abs(shortfall) + std::abs(variable.beta) * survey.noise;
  }
  if (!std::isfinite(gap)) return Side::unknown;

  // The primal is strongly convex in w, so ½‖Δw‖² ≤ gap.
  const double reach = std::sqrt(2 * gap) * diameter(dual) + kDoubt;
  const double label = dual.variables[place].target;
  if (best_bias_is_beyond(dual, label * reach - dual.sums[place], label)) return Side::own;
  return best_bias_is_beyond(dual, -label * reach - dual.sums[place], -label) ? Side::other : Side::unknown;
}

}  // namespace softmargin
