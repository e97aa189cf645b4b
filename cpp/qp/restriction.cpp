#include "qp/restriction.hpp"

#include <utility>

namespace softmargin::qp {

namespace {

std::vector<Index> positions_of(const Program& program, std::span<const Index> indices) {
  std::vector<Index> positions;
  for (const Index n : indices) {
    const Index position = program.variables[n].position;
    if (positions.empty() || positions.back() != position) positions.push_back(position);
  }
  return positions;
}

}  // namespace

Restriction::Restriction(Program& larger, std::vector<Index> kept)
    : parent(larger),
      indices(std::move(kept)),
      positions(positions_of(parent, indices)),
      rows(gather(parent.rows, positions)),
      program(*parent.gram, {{.rows = rows}}, 0) {
  program.totals = parent.totals;  // They are the true sums if all that is left out is 0, and no step changes a sum.
  program.precision = parent.precision;
  program.k_beta = gather(parent.k_beta, positions);
  program.variables = gather(parent.variables, indices);
  Index position = 0;
  for (Variable& variable : program.variables) {
    if (positions[position] != variable.position) position += 1;
    variable.position = position;
  }
}

std::vector<Change> Restriction::changes() const {
  std::vector<Change> changed;
  for (Index n = 0; n < program.size(); ++n) {
    const double beta = program.variables[n].beta;
    if (beta != parent.variables[indices[n]].beta) changed.push_back({indices[n], beta});
  }
  return changed;
}

}  // namespace softmargin::qp
