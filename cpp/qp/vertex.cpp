#include "qp/vertex.hpp"

#include <utility>

#include "qp/line_search.hpp"

namespace softmargin::qp {

namespace {

/// Finding out takes a factorisation, so it is done only for a reason: too many free variables, or one that is barely
/// so. Two free variables of one row are no reason, since only their sum counts.
bool may_be_dependent(const Program& program, std::span<const Index> free, const KktState& kkt) {
  constexpr double kBarely = 1e-6;
  double largest = 0;
  double tightest = kInfinity;
  const std::vector<double> sums = program.beta_by_row();
  for (const Index n : free) {
    const Variable& variable = program.variables[n];
    largest = std::max(largest, std::abs(variable.beta));
    if (sums[variable.position] == variable.beta) tightest = std::min({tightest, variable.room(+1), variable.room(-1)});
  }
  return kkt.free_rows > program.gram->dimension() + length(program.totals) || tightest < kBarely * largest;
}

/// Moves a variable that depends on the basis to the nearer end of its line, if no gradient changes by more than
/// `harmless`.
bool move_along_null_direction(Subproblem& sub, const Basis& basis, Index variable, double harmless) {
  const Eigen::VectorXd projection = basis.project(variable);
  LineSearch up(sub, basis.entering(variable, projection, +1));
  LineSearch down(sub, basis.entering(variable, projection, -1));
  LineSearch& shorter = up.room() < down.room() ? up : down;
  const bool is_null = shorter.room() * shorter.gradient_change() <= harmless;
  if (is_null) shorter.step_to_bound();
  return is_null;
}

}  // namespace

Job<> move_to_vertex(Program& program, double gradient_scale, Budget& budget) {
  std::vector<Index> free = program.free_variables();
  if (length(free) > Subproblem::kMostFree) co_return;
  const KktState kkt(program);
  if (!may_be_dependent(program, free, kkt)) co_return;

  Subproblem sub(gradient_scale);
  co_await sub.load(program, std::move(free), kkt, budget);
  Basis basis(sub);
  co_await basis.add_free_variables(budget);
  for (const Index a : sub.free_by_magnitude()) {
    const double harmless = 64 * kkt.rounding_at(sub.variables[a].magnitude);
    while (sub.variables[a].is_free() && !basis.contains(a) && !budget.stopped()) {
      co_await budget.spend(2 * LineSearch::cost(basis.rank() + 1, sub.size()));
      if (basis.add_if_independent(a, Basis::kClearlyIndependent)) break;
      if (!move_along_null_direction(sub, basis, a, harmless)) break;
      basis.remove_those_at_bounds();
    }
  }
  co_await program.apply(sub.changes(program), budget);
}

}  // namespace softmargin::qp
