#include "solver/warm_start.hpp"

#include <cmath>
#include <utility>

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

/// Whether most support vectors meet their bounds at this multiple of β, as they do when it undoes a change of C.
bool pins_most(const Dual& dual, double multiple) {
  Index lead = 0;
  for (Variable variable : dual.variables) {
    if (variable.beta == 0) continue;
    variable.set_clipped(multiple * variable.beta);
    lead += variable.is_free() ? -1 : 1;
  }
  return lead > 0;
}

/// The multiple of β to start from. Along the ray the objective is a parabola, which is back at 0 at twice its summit.
/// Scaling costs no kernel values, but each variable that it leaves off its bound will cost a column. So bounds count
/// for more than the summit, as long as the point is no worse than β = 0.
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
  const double summit = quadratic > 0 ? linear / quadratic : 1;
  if (!std::isfinite(quadratic) || !std::isfinite(std::min(summit, most))) return 0;
  if (most <= 2 * summit && pins_most(dual, most)) return most;
  return summit >= 0.5 && summit < 1 ? 1 : std::min(summit, most);
}

}  // namespace

Task<> warm_start(Dual& dual, std::vector<double> bounds, std::vector<double> alpha, Budget& budget) {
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

  if (const double multiple = best_multiple(dual); multiple != 1) dual.scale(multiple);
  // A start so far out that rounding drowns the margin would only mislead.
  if (!(kEpsilon * dual.largest_magnitude() * dual.travel <= 1e-4)) dual.scale(0);
}

Task<> move_boxes(Dual& dual, std::vector<double> bounds, Budget& budget) {
  return warm_start(dual, std::move(bounds), dual.alpha(), budget);
}

Task<> hold_out(Dual& dual, std::span<const Index> places, Budget& budget) {
  std::vector<double> bounds(dual.size());
  std::ranges::transform(dual.variables, bounds.begin(), &Variable::width);
  for (const Index place : places) bounds[place] = 0;
  return move_boxes(dual, std::move(bounds), budget);
}

}  // namespace softmargin
