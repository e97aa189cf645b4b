#include "solver/warm_start.hpp"

#include <cmath>

#include "base/precise_sum.hpp"

namespace softmargin {

namespace {

/// After C has fallen the whole guess is scaled, which keeps its shape. Clipping alone would not.
void place_in_boxes(std::span<Variable> variables, std::span<const double> alpha) {
  const auto usable = [&](Index n) { return std::isfinite(alpha[n]) && alpha[n] > 0 ? alpha[n] : 0; };
  double largest_alpha = 0;
  double largest_box = 0;
  for (Index n = 0; n < length(variables); ++n) {
    largest_alpha = std::max(largest_alpha, usable(n));
    largest_box = std::max(largest_box, variables[n].width());
  }
  const double factor = largest_alpha > largest_box ? largest_box / largest_alpha : 1;
  for (Index n = 0; n < length(variables); ++n) {
    variables[n].set_clipped(std::copysign(usable(n) * factor, variables[n].target));
  }
}

/// Takes the excess from the heavier class: from its free variables first, since the others are likely to stay bounded.
void balance(std::span<Variable> variables) {
  PreciseSum total;
  for (const Variable& variable : variables) total.add(variable.beta);
  const double sign = std::copysign(1.0, total.value());
  for (const bool only_free : {true, false}) {
    for (Variable& variable : variables) {
      if (sign * total.value() <= 0) return;
      if (sign * variable.beta <= 0 || (only_free && !variable.is_free())) continue;
      const double taken = sign * std::min(std::abs(variable.beta), std::abs(total.value()));
      variable.beta -= taken;
      total.add(-taken);
    }
  }
}

/// The multiple of β with the best objective, as far as the boxes allow.
double best_multiple(const Dual& dual) {
  double linear = 0;
  double quadratic = 0;
  double most = kInfinity;
  for (Index n = 0; n < dual.size(); ++n) {
    const Variable& variable = dual.variables[n];
    if (variable.beta == 0) continue;
    linear += variable.beta * variable.target;
    quadratic += variable.beta * dual.sums[n];
    most = std::min(most, variable.bound(variable.beta) / variable.beta);
  }
  const double best = quadratic > 0 ? std::min(most, linear / quadratic) : 1;
  return std::isfinite(quadratic) && std::isfinite(best) ? best : 0;
}

}  // namespace

Task<> warm_start(Dual& dual, std::span<const double> bounds, std::span<const double> alpha, Budget& budget) {
  for (Index n = 0; n < dual.size(); ++n) dual.variables[n].set_bound(bounds[n]);
  if (alpha.empty() || !dual.gram->formula().is_convex()) {
    dual.scale(0);
    co_return;
  }

  std::vector<Variable> start = dual.variables;
  place_in_boxes(start, alpha);
  balance(start);
  std::vector<Change> changes;
  for (Index n = 0; n < dual.size(); ++n) {
    if (start[n].beta != dual.variables[n].beta) changes.push_back({n, start[n].beta});
  }
  co_await dual.apply(changes, budget);

  // Scaling down frees every bounded variable, so it is done only where β is worse than 0.
  const double multiple = best_multiple(dual);
  if (multiple < 0.5 || multiple > 1) dual.scale(multiple);
  // A start so far out that rounding drowns the margin would only mislead.
  if (!(kEpsilon * dual.largest_magnitude() * dual.travel <= 1e-4)) dual.scale(0);
}

Task<> move_boxes(Dual& dual, std::span<const double> bounds, Budget& budget) {
  const std::vector<double> alpha = dual.alpha();
  co_await warm_start(dual, bounds, alpha, budget);
}

}  // namespace softmargin
