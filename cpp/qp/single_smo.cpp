#include "qp/single_smo.hpp"

#include <algorithm>
#include <limits>

#include "base/simd.hpp"

namespace softmargin::qp {

namespace {

using simd::Floats;

constexpr float kBarred = std::numeric_limits<float>::infinity();
constexpr Index kAbsent = -1;
/// A constraint that is solved is looked at again only after so many steps of the other.
constexpr Index kStepsBesideSolved = 8;

constexpr Index kVectors = Panels::kVectors;

/// The index of the largest score. Each lane notes only the panel of its best, so that the loop has no branch and few
/// operations, and the scores are kept for a second look at that panel.
class SingleArgMax {
 public:
  [[gnu::always_inline]] void offer(Floats four, float* keep) {
    simd::store(keep, four);
    best_ = simd::max(best_, four);
  }

  [[gnu::always_inline]] void end_panel() {
    best_start_ = best_ > earlier_best_ ? start_ : best_start_;
    earlier_best_ = best_;
    start_ += Panels::kRows;
  }

  [[nodiscard, gnu::always_inline, gnu::flatten]] Index index(const float* scores) const {
    const float largest = simd::largest(best_);
    const simd::Words starts = best_start_ & std::bit_cast<simd::Words>(best_ == largest);
    const std::uint32_t front = std::max(starts[0], starts[1]);
    const std::uint32_t back = std::max(starts[2], starts[3]);
    const auto start = static_cast<Index>(std::max(front, back));
    Index found = 0;
    simd::unrolled<kVectors>([&](Index v) { found = scores[start + 4 * v] == largest ? v : found; });
    return start + 4 * found;
  }

 private:
  Floats best_ = simd::splat(-kBarred);
  Floats earlier_best_ = best_;
  simd::Words start_{0, 1, 2, 3};
  simd::Words best_start_{};
};

/// 1 / √−x to within 4%, from the bits of a negative x, which are nearly linear in its logarithm.
Floats inverse_root(Floats x) { return std::bit_cast<Floats>(0x9f3759dfU - (std::bit_cast<simd::Words>(x) >> 1)); }

std::vector<Index> positions_in(const Program& program, std::span<const Index> working_set) {
  std::vector<Index> positions(working_set.size());
  for (Index a = 0; a < length(positions); ++a) positions[a] = program.variables[working_set[a]].position;
  return positions;
}

/// A column that the kernel cache holds is gathered again sooner than a copy of it comes from main memory.
double slot_bytes(const Program& program) {
  return std::min(program.gram->cache_bytes() / 2, program.is_cached() ? 4e6 : kInfinity);
}

}  // namespace

SingleSmo::SingleSmo(const Program& program, std::span<const Index> working_set, const KktState& kkt)
    : program_(program),
      indices_(working_set),
      variables_(gather(program.variables, working_set)),
      positions_(positions_in(program, working_set)),
      panels_(program.gram->single().rows(), gather(program.rows, program.is_cached() ? RowList() : positions_)),
      padded_(round_up(length(working_set), Panels::kRows)),
      column_cost_(program.gram->single().rows().value_cost() * (program.is_cached() ? length(program.rows) : padded_)),
      constraint_count_(length(program.totals)),
      slot_of_(padded_, kAbsent),
      owner_of_(static_cast<Index>(std::clamp<double>(slot_bytes(program) / sizeof(float) / padded_, 2, padded_)),
                kAbsent),
      floats_(std::make_unique_for_overwrite<float[]>((kLists + owner_of_.size()) * padded_)),
      gradient_(floats_.get()),
      scores_(gradient_ + padded_) {
  for (Index c = 0; c < constraint_count_; ++c) {
    cannot_rise_[c] = &floats_[std::size_t{2} * (c + 1) * padded_];
    cannot_fall_[c] = cannot_rise_[c] + padded_;
    std::fill_n(cannot_rise_[c], 2 * padded_, kBarred);
  }
  std::fill_n(gradient_, padded_, 0);
  const std::array multipliers{kkt.constraints[0].multiplier(), kkt.constraints[1].multiplier()};
  for (Index a = 0; a < length(variables_); ++a) {
    gradient_[a] = static_cast<float>(program.gradient(working_set[a]) - multipliers[variables_[a].constraint]);
    note_bounds(a);
  }
  update_gradient(gradient_, gradient_, 0);
}

bool SingleSmo::run(RoundLimits limits, RoundSummary& round) {
  for (Index solved = 0; round.steps < limits.steps;) {
    const Index i = riser_;
    const float* const risen = column(i, kAbsent);
    const auto [j, violation] = choose_partner(risen);
    if (!(violation > limits.violation)) {
      if (++solved == constraint_count_) return true;
      constraint_ = 1 - constraint_;
      steps_before_turn_ = kStepsBesideSolved;
      update_gradient(gradient_, gradient_, 0);
      continue;
    }
    solved = 0;

    const double slope = gradient_[i] - gradient_[j];
    const double curvature = -2.0 * risen[j];
    const double distance = std::min({slope / curvature, variables_[i].room(+1), variables_[j].room(-1)});
    round.work += 40 + 0.35 * padded_ + column_cost_ * (!variables_[i].is_free() + !variables_[j].is_free());
    variables_[i].move(distance);
    variables_[j].move(-distance);
    note_bounds(i);
    note_bounds(j);
    if (--steps_before_turn_ <= 0) constraint_ = constraint_count_ - 1 - constraint_;
    update_gradient(risen, column(j, i), static_cast<float>(distance));
    round.steps += 1;
  }
  return false;
}

std::vector<Change> SingleSmo::changes(bool includes_unmoved) const {
  std::vector<Change> changed;
  for (Index a = 0; a < length(indices_); ++a) {
    if (includes_unmoved || variables_[a].beta != program_.variables[indices_[a]].beta)
      changed.push_back({indices_[a], variables_[a].beta});
  }
  return changed;
}

void SingleSmo::note_bounds(Index a) {
  const Variable& variable = variables_[a];
  cannot_rise_[variable.constraint][a] = variable.can_rise() ? 0 : kBarred;
  cannot_fall_[variable.constraint][a] = variable.can_fall() ? 0 : kBarred;
}

/// K − 1, which is minus half the curvature towards each other variable.
const float* SingleSmo::column(Index a, Index in_use) {
  const auto values = [&] { return &floats_[(kLists + slot_of_[a]) * padded_]; };
  if (slot_of_[a] != kAbsent) return values();
  do {
    slot_of_[a] = next_slot_;
    next_slot_ = (next_slot_ + 1) % length(owner_of_);
  } while (in_use != kAbsent && slot_of_[a] == slot_of_[in_use]);
  const Index evicted = std::exchange(owner_of_[slot_of_[a]], a);
  if (evicted != kAbsent) slot_of_[evicted] = kAbsent;
  const Index row = program_.rows[positions_[a]];
  if (!program_.is_cached()) return panels_.column(row, 1, values());
  std::fill(values() + positions_.size(), values() + padded_, -1.F);
  const auto part = [&](const CacheGroup& group) { return program_.gram->single().column(group, row); };
  if (length(positions_) == program_.size() && length(program_.rows) == program_.size()) {
    float* out = values();
    for (const CacheGroup& group : program_.groups) out = std::copy_n(part(group), group.rows.size(), out);
  } else {
    gather_column(program_.groups, positions_, values(), part);
  }
  return values();
}

/// The gain of a step grows with slope / √curvature.
[[gnu::flatten, gnu::noinline]] SingleSmo::Partner SingleSmo::choose_partner(const float* riser_column) {
  const float* const gradient = gradient_;
  const float* const cannot_fall = cannot_fall_[constraint_];
  const Floats own = simd::splat(gradient[riser_] - cannot_rise_[constraint_][riser_]);
  float* const scores = scores_;
  Floats steepest{};
  SingleArgMax best;
  simd::in_strides(padded_, Panels::kRows, [&](Index first) {
    simd::unrolled<kVectors>([&](Index v) {
      const Index a = first + 4 * v;
      const Floats slope = own - (simd::load(gradient + a) + simd::load(cannot_fall + a));
      steepest = simd::max(steepest, slope);
      best.offer(slope * inverse_root(simd::load(riser_column + a)), scores + a);
    });
    best.end_panel();
  });
  return {best.index(scores), simd::largest(steepest)};
}

/// It also finds the next riser, within the constraint whose turn it is.
[[gnu::flatten, gnu::noinline]] void SingleSmo::update_gradient(const float* risen, const float* fallen, float step) {
  float* const gradient = gradient_;
  const float* const cannot_rise = cannot_rise_[constraint_];
  float* const scores = scores_;
  SingleArgMax best;
  simd::in_strides(padded_, Panels::kRows, [&](Index first) {
    simd::unrolled<kVectors>([&](Index v) {
      const Index a = first + 4 * v;
      const Floats updated = simd::load(gradient + a) - step * (simd::load(risen + a) - simd::load(fallen + a));
      simd::store(gradient + a, updated);
      best.offer(updated - simd::load(cannot_rise + a), scores + a);
    });
    best.end_panel();
  });
  riser_ = best.index(scores);
}

}  // namespace softmargin::qp
