#include "solver/warm_start.hpp"

#include <cmath>

#include "base/precise_sum.hpp"

namespace softmargin {

namespace {

/// Variables at a bound under one C belong at the bound under the next, though the product may miss it by a bit or two.
void set_clipped(Variable& variable, double beta) {
  const double bound = variable.bound(beta);
  variable.beta = std::abs(beta) >= std::abs(bound) * (1 - 4 * kEpsilon) ? bound : beta;
}

/// After C has fallen the whole guess is scaled, which keeps its shape. Clipping alone would not.
void place_in_boxes(Dual& dual, std::span<const double> alpha) {
  const auto usable = [&](Index n) { return std::isfinite(alpha[n]) && alpha[n] > 0 ? alpha[n] : 0; };
  double largest_alpha = 0;
  double largest_box = 0;
  for (Index n = 0; n < dual.size(); ++n) {
    largest_alpha = std::max(largest_alpha, usable(n));
    largest_box = std::max(largest_box, dual.variables[n].upper - dual.variables[n].lower);
  }
  const double factor = largest_alpha > largest_box ? largest_box / largest_alpha : 1;
  for (Index n = 0; n < dual.size(); ++n) {
    set_clipped(dual.variables[n], std::copysign(usable(n) * factor, dual.variables[n].target));
  }
}

/// Takes the excess from the heavier class: from its free variables first, since the others are likely to stay bounded.
void balance(Dual& dual) {
  PreciseSum total;
  for (const Variable& variable : dual.variables) total.add(variable.beta);
  const double sign = std::copysign(1.0, total.value());
  for (const bool only_free : {true, false}) {
    for (Variable& variable : dual.variables) {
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

Task<> warm_start(Dual& dual, std::span<const double> alpha, Budget& budget) {
  place_in_boxes(dual, alpha);
  balance(dual);
  co_await dual.refresh(budget);

  // Scaling down frees every bounded variable, so it is done only where β is worse than 0.
  const double multiple = best_multiple(dual);
  if (multiple < 0.5 || multiple > 1) {
    for (Index n = 0; n < dual.size(); ++n) {
      set_clipped(dual.variables[n], multiple * dual.variables[n].beta);
      dual.sums[n] = multiple == 0 ? 0 : multiple * dual.sums[n];
    }
    dual.travel = multiple == 0 ? 0 : multiple * dual.travel;
  }
  // A start so far out that rounding drowns the margin would only mislead.
  const double largest_magnitude = std::ranges::max(dual.variables, {}, &Variable::magnitude).magnitude;
  if (kEpsilon * largest_magnitude * dual.travel > 1e-4) {
    for (Variable& variable : dual.variables) variable.beta = 0;
    co_await dual.refresh(budget);
  }
}

}  // namespace softmargin
