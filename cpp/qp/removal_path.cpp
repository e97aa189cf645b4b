#include "qp/removal_path.hpp"

#include <algorithm>
#include <cmath>

#include "qp/kkt_state.hpp"

namespace softmargin::qp {

namespace {

/// A point of the path.
struct PathPoint {
  PathPoint(const Program& optimum, double scale) : variables(optimum.variables), gradients(optimum.size()) {
    const double bias = KktState(optimum).constraints[0].multiplier();
    for (Index n = 0; n < optimum.size(); ++n) {
      if (variables[n].is_free()) continue;
      gradients[n] = (optimum.gradient(n) - bias) / scale;
      degenerate_count += std::abs(optimum.gradient(n) - bias) < 1e-9;
    }
  }

  /// Takes `removed` towards 0, up to the first turn. Returns the variable that makes it, or `removed` at the end.
  [[gnu::flatten, gnu::noinline]] Index advance(Index removed, const Tableau& tableau, const double* rates) {
    double step = variables[removed].beta;
    Index turning = removed;
    for (Index n = 0; n < length(variables); ++n) {
      const double change = step * rates[n];
      if (std::abs(change) <= std::abs(gradients[n]) || n == removed) continue;
      const double room = variables[n].room(change);
      if (!tableau.is_swept(n) && room == 0) continue;
      const double distance = tableau.is_swept(n) ? room : std::abs(gradients[n]);
      if (!(distance < std::abs(change))) continue;
      step *= distance / std::abs(change);
      turning = n;
    }
    for (Index n = 0; n < length(variables); ++n) {
      if (tableau.is_swept(n)) {
        variables[n].beta += step * rates[n];
      } else {
        gradients[n] += step * rates[n];
      }
    }
    Variable& variable = variables[turning];
    if (tableau.is_swept(turning)) variable.beta = variable.bound(variables[removed].beta * rates[turning]);
    gradients[turning] = 0;
    variables[removed].beta -= step;
    return turning;
  }

  std::vector<Variable> variables;
  /// Each is less the bias, and in the units of the tableau.
  std::vector<double> gradients;
  /// Of the variables at the start that are at a bound, with no gradient to keep them there.
  Index degenerate_count = 0;
};

}  // namespace

Job<std::vector<double>> follow_removal_path(Tableau& tableau, Index removed, Budget& budget) {
  const Program& optimum = tableau.program();
  constexpr Index kMostTurns = 128;  // Each turn makes the later ones dearer.
  PathPoint point(optimum, tableau.scale());
  const std::vector<Index> free = optimum.free_variables();
  // A very degenerate point, as where w is 0, would only take steps of length 0.
  if (8 * point.degenerate_count < optimum.size() &&
      optimum.gram->has_room_for(tableau.size(), 4 * (length(free) + kMostTurns))) {
    if (!tableau.has_base()) {
      // The bias comes second: its pivot is 0 until a row is free, and it lets one more row be independent.
      for (Index k = 0; k <= length(free) && !budget.stopped(); ++k) {
        const Index second = std::min(1, length(free));
        tableau.sweep(k == second ? optimum.size() : free[k - (k > second)]);
        co_await budget.spend(tableau.cost());
      }
      tableau.set_base();
    }
    tableau.return_to_base();
    if (tableau.is_swept(removed)) tableau.sweep(removed);
    std::vector<double> rates = tableau.column(removed);
    for (Index turns = 0; turns < kMostTurns && !budget.stopped(); ++turns) {
      co_await budget.spend(tableau.cost());
      const Index turning = point.advance(removed, tableau, rates.data());
      if (turning == removed) break;
      tableau.sweep(turning);
      tableau.update(removed, rates);
    }
  }
  std::vector<double> beta(optimum.size());
  std::ranges::transform(point.variables, beta.begin(), &Variable::beta);
  co_return beta;
}

}  // namespace softmargin::qp
