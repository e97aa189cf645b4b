#include "qp/equal_variables.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

#include "base/precise_sum.hpp"
#include "data/equal_rows.hpp"
#include "qp/kkt_state.hpp"
#include "qp/residues.hpp"
#include "qp/thresholds.hpp"

namespace softmargin::qp {

namespace {

void share(const Program& program, std::span<const Index> equals, std::vector<double>& betas) {
  PreciseSum total;
  PreciseSum weight;
  for (const Index n : equals) {
    total.add(program.variables[n].beta);
    weight.add(program.variables[n].weight());
  }
  for (const Index n : equals) {
    Variable variable = program.variables[n];
    variable.set_clipped(total.value() * (variable.weight() / weight.value()));
    betas[n] = variable.beta;
  }
}

}  // namespace

Job<> share_among_equal_variables(Program& program, double gradient_scale, Budget& budget) {
  if (std::ranges::all_of(program.variables, [](const Variable& each) { return each.beta == 0; })) co_return;
  // Class pairs share their rows, so one look serves them all. Under the linear kernel each pair has a copy of its own.
  if (program.groups.size() > 1 && !program.gram->sums_precisely() && !program.gram->has_equal_rows()) co_return;
  // Equal variables have one gradient. Unless all are at the same bound, it is that of one that can rise and of one
  // that can fall.
  const KktState kkt(program);
  std::vector<Index> candidates = indices_where(program.size(), [&](Index n) {
    const Variable& variable = program.variables[n];
    const MultiplierBounds& bounds = kkt.constraints[variable.constraint];
    const double rounding = kExactViolation * gradient_scale + 64 * kkt.rounding_at(variable.magnitude);
    return (variable.lower == 0) != (variable.upper == 0) && program.gradient(n) <= bounds.max_up + rounding &&
           program.gradient(n) >= bounds.min_low - rounding;
  });
  const std::vector<Index> first_equal = first_equal_rows(program.gram->rows(), program.rows_of(candidates));
  // The variables of equal rows get one key above 0. Those that are alone keep 0, and need no sorting.
  std::vector<double> keys(program.size());
  for (Index k = 0; k < length(candidates); ++k) {
    if (first_equal[k] != k) keys[candidates[k]] = keys[candidates[first_equal[k]]] = first_equal[k] + 1;
  }
  std::erase_if(candidates, [&](Index n) { return keys[n] == 0; });
  candidates = sorted_by(std::move(candidates), keys);

  std::vector<double> betas = program.betas();
  const auto kind_of = [&](Index n) {
    const Variable& variable = program.variables[n];
    return std::tuple(variable.linear, variable.constraint, variable.upper > 0);
  };
  for (auto first = candidates.begin(); first != candidates.end();) {
    const auto row_end = std::find_if(first, candidates.end(), [&](Index n) { return keys[n] != keys[*first]; });
    while (first != row_end) {
      const auto end = std::partition(first + 1, row_end, [&](Index n) { return kind_of(n) == kind_of(*first); });
      if (end - first > 1) share(program, {first, end}, betas);
      first = end;
    }
  }

  // No gradient moves by more than rounding, which only a precise sum would notice.
  if (!program.gram->sums_precisely()) {
    program.swap_betas(betas);
    co_return;
  }
  std::vector<Change> changes = program.changes_to(betas);
  if (changes.empty()) co_return;
  co_await program.apply(std::move(changes), budget);
  co_await program.apply(clear_residues(program, -kInfinity), budget);
}

}  // namespace softmargin::qp
