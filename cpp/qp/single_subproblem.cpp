#include "qp/single_subproblem.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/simd.hpp"

namespace softmargin::qp {

namespace {

constexpr float kBarred = std::numeric_limits<float>::infinity();

std::vector<Index> positions_in(const Program& program, std::span<const Index> working_set) {
  std::vector<Index> positions(working_set.size());
  for (Index a = 0; a < length(positions); ++a) positions[a] = program.variables[working_set[a]].position;
  return positions;
}

/// Rounding must not make a curvature 0 or negative.
[[gnu::flatten]] void subtract_diagonal(std::span<const float> halves, Index a, float* column) {
  const simd::Floats own = simd::splat(halves[a]);
  const simd::Floats ceiling = own * -0x1p-30F - 0x1p-100F;
  simd::in_strides(length(halves), 4, [&](Index b) {
    simd::store(column + b, simd::min(simd::load(column + b) - (simd::load(&halves[b]) + own), ceiling));
  });
}

}  // namespace

SingleSubproblem::SingleSubproblem(const Program& program, std::span<const Index> working_set, const KktState& kkt)
    : variables(gather(program.variables, working_set)),
      constraint_count(length(program.totals)),
      padded_size(round_up(size(), Panels::kRows)),
      column_cost(program.gram->single().rows().value_cost() *
                  (program.is_cached() ? length(program.rows) : padded_size)),
      program_(program),
      indices_(working_set),
      places_(program.groups, positions_in(program, working_set)),
      panels_(program.gram->single().rows(), program.rows_of(program.is_cached() ? RowList() : working_set)),
      column_of_(padded_size) {
  // A column that the kernel cache holds is gathered again sooner than a copy of it comes from main memory.
  const double slot_bytes = std::min(program.gram->cache_bytes() / 2, program_.is_cached() ? 4e6 : kInfinity);
  owner_of_.assign(static_cast<Index>(std::clamp<double>(slot_bytes / sizeof(float) / padded_size, 2, size() + 2)),
                   kNone);
  floats_ = std::make_unique_for_overwrite<float[]>((kLists + owner_of_.size()) * padded_size);
  gradient = floats_.get();
  scratch = gradient + padded_size;
  for (Index c = 0; c < constraint_count; ++c) {
    cannot_rise[c] = &floats_[std::size_t{2} * (c + 1) * padded_size];
    cannot_fall[c] = cannot_rise[c] + padded_size;
    std::fill_n(cannot_rise[c], 2 * padded_size, kBarred);
  }
  std::fill_n(gradient, padded_size, 0);
  const std::array multipliers{kkt.constraints[0].multiplier(), kkt.constraints[1].multiplier()};
  for (Index a = 0; a < size(); ++a) {
    gradient[a] = static_cast<float>(program.gradient(working_set[a]) - multipliers[variables[a].constraint]);
    note_bounds(a);
  }
  if (!program.gram->single().rows().polynomial()) return;
  half_diagonal_.resize(padded_size);
  for (Index a = 0; a < size(); ++a) half_diagonal_[a] = static_cast<float>(square(variables[a].magnitude) / 2);
}

const float* SingleSubproblem::load_column(Index a, Index in_use) {
  if (in_use != kNone && owner_of_[next_slot_] == in_use) next_slot_ = (next_slot_ + 1) % length(owner_of_);
  float* const values = &floats_[(kLists + next_slot_) * padded_size];
  const Index evicted = std::exchange(owner_of_[next_slot_], a);
  next_slot_ = (next_slot_ + 1) % length(owner_of_);
  if (evicted != kNone) column_of_[evicted] = nullptr;
  column_of_[a] = values;
  fill_column(places_.row(a), values);
  if (!half_diagonal_.empty()) subtract_diagonal(half_diagonal_, a, values);
  return values;
}

void SingleSubproblem::fill_column(Index row, float* values) const {
  if (!program_.is_cached()) {
    panels_.column(row, program_.gram->single().rows().offset(), values);
    return;
  }
  std::fill(values + size(), values + padded_size, -1.F);
  const auto part = [&](const CacheGroup& group) { return program_.gram->single().column(group, row); };
  if (size() == program_.size() && length(program_.rows) == program_.size()) {
    float* out = values;
    for (const CacheGroup& group : program_.groups) out = std::copy_n(part(group), group.rows.size(), out);
  } else {
    places_.gather(values, part);
  }
}

void SingleSubproblem::note_bounds(Index a) {
  // A look-up has no branch to mispredict.
  static constexpr std::array kPenalty{kBarred, 0.F};
  const Variable& variable = variables[a];
  cannot_rise[variable.constraint][a] = kPenalty[variable.can_rise()];
  cannot_fall[variable.constraint][a] = kPenalty[variable.can_fall()];
}

std::vector<Change> SingleSubproblem::changes(bool includes_unmoved) const {
  std::vector<Change> changed;
  changed.reserve(size());
  for (Index a = 0; a < size(); ++a) {
    if (includes_unmoved || variables[a].beta != program_.variables[indices_[a]].beta)
      changed.push_back({indices_[a], variables[a].beta});
  }
  return changed;
}

}  // namespace softmargin::qp
