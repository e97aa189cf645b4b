#include "solver/vertex.hpp"

#include <utility>

#include "solver/line.hpp"

namespace softmargin {

namespace {

/// Finding out takes a factorisation, so it is done only for a reason: too many free variables, or one that is barely
/// so.
bool may_be_dependent(const Dual& dual, RowList free) {
  constexpr double kBarely = 1e-6;
  double largest = 0;
  double tightest = kInfinity;
  for (const Index n : free) {
    const Variable& variable = dual.variables[n];
    largest = std::max(largest, std::abs(variable.beta));
    tightest = std::min({tightest, variable.room(+1), variable.room(-1)});
  }
  return length(free) > dual.gram->dimension() + 1 || tightest < kBarely * largest;
}

/// Moves a variable that depends on the basis to the nearer end of its line, if no gradient would notice.
bool slide(Subproblem& sub, const Basis& basis, Index variable, double harmless) {
  const Eigen::VectorXd projection = basis.project(variable);
  Line up(sub, basis.entering(variable, projection, +1));
  Line down(sub, basis.entering(variable, projection, -1));
  Line& shorter = up.room() < down.room() ? up : down;
  const bool is_null = shorter.room() * shorter.disturbance() <= harmless;
  if (is_null) shorter.follow_to_bound();
  return is_null;
}

}  // namespace

Task<std::vector<Change>> slide_to_vertex(const Dual& dual, const Survey& survey, Budget& budget) {
  std::vector<Index> free = dual.free_places();
  if (length(free) > Subproblem::kMostFree || !may_be_dependent(dual, free)) co_return {};

  Subproblem sub;
  co_await sub.load(dual, std::move(free), survey.bias(), budget);
  Basis basis(sub);
  for (const Index a : sub.free_by_magnitude()) {
    const double harmless = 64 * survey.noise_at(sub.variables[a].magnitude);
    while (sub.variables[a].is_free() && !budget.stopped()) {
      co_await budget.spend(2 * Line::cost(basis.size(), sub.size()));
      if (basis.add_if_independent(a, Basis::kClearlyIndependent) || !slide(sub, basis, a, harmless)) break;
      basis.remove_those_at_bounds();
    }
  }
  co_return sub.changes(dual);
}

}  // namespace softmargin
