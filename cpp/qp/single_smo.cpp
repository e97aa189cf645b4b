#include "qp/single_smo.hpp"

#include <algorithm>
#include <limits>

#include "base/simd.hpp"

namespace softmargin::qp {

namespace {

using simd::Floats;

/// A constraint that is solved is looked at again only after so many steps of the other.
constexpr Index kStepsBesideSolved = 8;
constexpr Index kStepsPerMomentumStep = 64;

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
  Floats best_ = simd::splat(-std::numeric_limits<float>::infinity());
  Floats earlier_best_ = best_;
  simd::Words start_{0, 1, 2, 3};
  simd::Words best_start_{};
};

/// 1 / √−x to within 4%, from the bits of a negative x, which are nearly linear in its logarithm.
Floats inverse_root(Floats x) { return std::bit_cast<Floats>(0x9f3759dfU - (std::bit_cast<simd::Words>(x) >> 1)); }

}  // namespace

bool SingleSmo::run(RoundLimits limits, RoundSummary& round) {
  for (Index solved = 0; round.steps < limits.steps;) {
    const Index i = riser_;
    const float* const risen = sub_.column(i);
    const auto [j, violation] = choose_partner(risen);
    if (!(violation > limits.violation)) {
      if (++solved == sub_.constraint_count) return true;
      constraint_ = 1 - constraint_;
      steps_before_turn_ = kStepsBesideSolved;
      find_riser();
      continue;
    }
    solved = 0;

    const double slope = sub_.gradient[i] - sub_.gradient[j];
    const double curvature = -2.0 * risen[j];
    const double room = std::min(sub_.variables[i].room(+1), sub_.variables[j].room(-1));
    const double distance = std::min(slope / curvature, room);
    round.work +=
        40 + 0.35 * sub_.padded_size + sub_.column_cost * (!sub_.variables[i].is_free() + !sub_.variables[j].is_free());
    sub_.variables[i].move(distance);
    sub_.variables[j].move(-distance);
    sub_.note_bounds(i);
    sub_.note_bounds(j);
    if (--steps_before_turn_ <= 0) constraint_ = sub_.constraint_count - 1 - constraint_;
    update_gradient(risen, sub_.column(j, i), static_cast<float>(distance));
    if (++round.steps % kStepsPerMomentumStep == 0) {
      round.work += momentum_.take_step();
      find_riser();
    }
  }
  return false;
}

/// The gain of a step grows with slope / √curvature.
[[gnu::flatten]] SingleSmo::Partner SingleSmo::choose_partner(const float* riser_column) {
  const float* const gradient = sub_.gradient;
  const float* const cannot_fall = sub_.cannot_fall[constraint_];
  const Floats own = simd::splat(gradient[riser_] - sub_.cannot_rise[constraint_][riser_]);
  float* const scores = sub_.scratch;
  Floats steepest{};
  SingleArgMax best;
  simd::in_strides(sub_.padded_size, Panels::kRows, [&](Index first) {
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
[[gnu::flatten]] void SingleSmo::update_gradient(const float* risen, const float* fallen, float step) {
  float* const gradient = sub_.gradient;
  const float* const cannot_rise = sub_.cannot_rise[constraint_];
  float* const scores = sub_.scratch;
  SingleArgMax best;
  simd::in_strides(sub_.padded_size, Panels::kRows, [&](Index first) {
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
