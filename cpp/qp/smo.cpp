#include "qp/smo.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/simd.hpp"
#include "qp/thresholds.hpp"

namespace softmargin::qp {

namespace {

using simd::Doubles;
using simd::load;

/// The index of the largest score, found with no branch: a score carries its index in its 12 lowest bits.
class ArgMax {
 public:
  /// The scores of the next four indices.
  [[gnu::always_inline]] void offer(Doubles first, Doubles second) {
    first_ = simd::max(first_, simd::from_bits((simd::bits(first) & ~kIndexMask) | indices_));
    second_ = simd::max(second_, simd::from_bits((simd::bits(second) & ~kIndexMask) | indices_));
    indices_ += 4;
  }

  [[nodiscard]] Index index() const {
    const Doubles best = simd::max(first_, simd::from_bits(simd::bits(second_) | 2));
    return static_cast<Index>(std::bit_cast<std::uint64_t>(simd::largest(best)) & kIndexMask);
  }

 private:
  static constexpr std::uint64_t kIndexMask = 0xfff;

  Doubles first_ = simd::splat(-0x1p1023);
  Doubles second_ = first_;
  simd::Bits indices_{0, 1};
};

class Smo {
 public:
  explicit Smo(Subproblem& subproblem) : sub_(subproblem), padded_(length(subproblem.gradient)), diagonal_(padded_) {
    for (Index c = 0; c < sub_.constraint_count; ++c) {
      cannot_rise_[c].assign(padded_, kPenalty);
      cannot_fall_[c].assign(padded_, kPenalty);
    }
    for (Index a = 0; a < sub_.size(); ++a) {
      diagonal_[a] = sub_.kernel(a)[a];
      note_bounds(a);
    }
    riser_ = update_gradient(0, 0, 0);
  }

  /// Takes a step and adds it to the round, unless the violation is small enough already or the step is blocked.
  bool step(double enough, RoundSummary& round) {
    Partner partner = choose_partner(riser_);
    if (partner.violation <= enough && sub_.constraint_count == 2) {
      constraint_ = 1 - constraint_;
      riser_ = update_gradient(0, 0, 0);
      partner = choose_partner(riser_);
      steps_before_turn_ = kStepsBesideSolved;
    }
    if (partner.violation <= enough) return false;

    const Index i = riser_;
    const Index j = partner.index;
    const double slope = sub_.gradient[i] - sub_.gradient[j];
    const double curvature = diagonal_[i] + diagonal_[j] - 2 * sub_.kernel(i)[j];
    const double rounding = kEpsilon * square(sub_.variables[i].magnitude + sub_.variables[j].magnitude);
    const double to_maximum = curvature < -rounding ? kInfinity : slope / std::max(curvature, rounding);
    const double distance = std::min({to_maximum, sub_.variables[i].room(+1), sub_.variables[j].room(-1)});
    round.is_blocked = !(distance > 0 && distance * rounding < kLargestRounding * sub_.gradient_scale);
    if (round.is_blocked) return false;

    move(i, distance);
    move(j, -distance);
    if (--steps_before_turn_ <= 0) constraint_ = sub_.constraint_count - 1 - constraint_;
    riser_ = update_gradient(i, j, distance);
    round.gain += distance * (slope - distance * curvature / 2);
    round.steps += 1;
    return true;
  }

 private:
  /// Added to a gradient, it keeps its variable from being chosen.
  static constexpr double kPenalty = 1e300;
  /// A constraint that is solved is looked at again only after so many steps of the other.
  static constexpr Index kStepsBesideSolved = 8;

  struct Partner {
    Index index = 0;
    /// That of the constraint.
    double violation = 0;
  };

  void note_bounds(Index a) {
    const Variable& variable = sub_.variables[a];
    cannot_rise_[variable.constraint][a] = variable.can_rise() ? 0 : kPenalty;
    cannot_fall_[variable.constraint][a] = variable.can_fall() ? 0 : kPenalty;
  }

  void move(Index a, double step) {
    sub_.variables[a].move(step);
    note_bounds(a);
  }

  /// Along eᵢ − eⱼ the objective is a parabola, whose maximum lies slope² / (2 curvature) higher.
  [[nodiscard, gnu::flatten]] Partner choose_partner(Index i) const {
    if (cannot_rise_[constraint_][i] != 0) return {};
    const double* const kernel = sub_.kernel(i);
    const double* const gradient = sub_.gradient.data();
    const double* const cannot_fall = cannot_fall_[constraint_].data();
    const double* const diagonal = diagonal_.data();
    const Doubles own_gradient = simd::splat(gradient[i]);
    const Doubles own_diagonal = simd::splat(diagonal[i]);
    const Doubles least_curvature = simd::splat(4 * kEpsilon * std::abs(diagonal[i]) + 1e-200);
    const auto slope_at = [&](Index a) {
      return simd::max(own_gradient - (load(gradient + a) + load(cannot_fall + a)), Doubles{});
    };
    const auto gain_at = [&](Index a, Doubles slope) {
      const Doubles between = load(kernel + a);
      return slope * slope / simd::max((own_diagonal + load(diagonal + a)) - (between + between), least_curvature);
    };

    ArgMax best;
    Doubles steepest{};
    Index a = 0;
    do {
      const Doubles first = slope_at(a);
      const Doubles second = slope_at(a + 2);
      steepest = simd::max(steepest, simd::max(first, second));
      best.offer(gain_at(a, first), gain_at(a + 2, second));
    } while ((a += 4) < padded_);
    const Index j = best.index();
    return cannot_fall[j] == 0 ? Partner{j, simd::largest(steepest)} : Partner{};
  }

  /// After i has risen and j has fallen by `step`. Returns the variable with the largest gradient that can rise, within
  /// the constraint whose turn it is.
  [[gnu::flatten]] Index update_gradient(Index i, Index j, double step) {
    const double* const risen = sub_.kernel(i);
    const double* const fallen = sub_.kernel(j);
    const double* const cannot_rise = cannot_rise_[constraint_].data();
    double* const gradient = sub_.gradient.data();
    const auto update = [&](Index a) {
      const Doubles updated = load(gradient + a) - step * (load(risen + a) - load(fallen + a));
      simd::store(gradient + a, updated);
      return updated - load(cannot_rise + a);
    };

    ArgMax best;
    Index a = 0;
    do {
      best.offer(update(a), update(a + 2));
    } while ((a += 4) < padded_);
    return best.index();
  }

  Subproblem& sub_;
  Index padded_;
  std::vector<double> diagonal_;
  /// For each constraint, 0 for a variable of its own that can move so, and the penalty for any other.
  std::array<std::vector<double>, kMostConstraints> cannot_rise_;
  std::array<std::vector<double>, kMostConstraints> cannot_fall_;
  /// The one whose turn it is.
  Index constraint_ = 0;
  Index steps_before_turn_ = 0;
  Index riser_;
};

}  // namespace

Job<RoundSummary> run_smo(Subproblem& subproblem, RoundLimits limits, const StepCallback& on_step, Budget& budget) {
  Smo smo(subproblem);
  RoundSummary round;
  while (round.steps < limits.steps && smo.step(limits.violation, round)) {
    if (on_step) co_await on_step(subproblem);
  }
  round.ran_out_of_steps = round.steps == limits.steps;
  round.work = (round.steps + 3) * (40 + 1.1 * length(subproblem.gradient));
  co_await budget.spend(round.work);
  co_return round;
}

}  // namespace softmargin::qp
