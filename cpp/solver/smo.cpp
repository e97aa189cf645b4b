#include "solver/smo.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/simd.hpp"

namespace softmargin {

namespace {

using simd::Doubles;
using simd::load;

/// The place of the largest score, found with no branch: a score carries its place in its 12 lowest bits.
class ArgMax {
 public:
  /// The scores of the next four places.
  void offer(Doubles first, Doubles second) {
    first_ = simd::max(first_, simd::from_bits((simd::bits(first) & ~kPlaceMask) | places_));
    second_ = simd::max(second_, simd::from_bits((simd::bits(second) & ~kPlaceMask) | places_));
    places_ += 4;
  }

  [[nodiscard]] Index place() const {
    const Doubles best = simd::max(first_, simd::from_bits(simd::bits(second_) | 2));
    return static_cast<Index>(std::bit_cast<std::uint64_t>(simd::largest(best)) & kPlaceMask);
  }

 private:
  static constexpr std::uint64_t kPlaceMask = 0xfff;

  Doubles first_ = simd::splat(-0x1p1023);
  Doubles second_ = first_;
  simd::Bits places_{0, 1};
};

class Smo {
 public:
  explicit Smo(Subproblem& subproblem)
      : sub_(subproblem),
        padded_(length(subproblem.gradient)),
        diagonal_(padded_),
        cannot_rise_(padded_, kPenalty),
        cannot_fall_(padded_, kPenalty) {
    for (Index a = 0; a < sub_.size(); ++a) {
      diagonal_[a] = sub_.kernel(a)[a];
      note_bounds(a);
    }
    riser_ = update_gradient(0, 0, 0);
  }

  /// Takes a step and adds it to the round, unless the violation is small enough already or the step is blocked.
  bool step(double enough, Round& round) {
    const Index i = riser_;
    const auto [j, violation] = choose_partner(i);
    if (violation <= enough || !sub_.variables[i].can_rise()) return false;

    const double slope = sub_.gradient[i] - sub_.gradient[j];
    const double curvature = diagonal_[i] + diagonal_[j] - 2 * sub_.kernel(i)[j];
    const double noise = kEpsilon * square(sub_.variables[i].magnitude + sub_.variables[j].magnitude);
    const double to_summit = curvature < -noise ? kInfinity : slope / std::max(curvature, noise);
    const double distance = std::min({to_summit, sub_.variables[i].room(+1), sub_.variables[j].room(-1)});
    round.blocked = !(distance > 0 && distance * noise < kRuinousNoise);
    if (round.blocked) return false;

    move(i, distance);
    move(j, -distance);
    riser_ = update_gradient(i, j, distance);
    round.gain += distance * (slope - distance * curvature / 2);
    round.steps += 1;
    return true;
  }

 private:
  /// Takes a variable out of the running.
  static constexpr double kPenalty = 1e300;

  struct Partner {
    Index place;
    /// That of the whole subproblem.
    double violation;
  };

  void note_bounds(Index a) {
    cannot_rise_[a] = sub_.variables[a].can_rise() ? 0 : kPenalty;
    cannot_fall_[a] = sub_.variables[a].can_fall() ? 0 : kPenalty;
  }

  void move(Index a, double step) {
    sub_.variables[a].move(step);
    note_bounds(a);
  }

  /// Along eᵢ − eⱼ the objective is a parabola, whose summit lies slope² / (2 curvature) higher.
  [[nodiscard]] Partner choose_partner(Index i) const {
    const double* const kernel = sub_.kernel(i);
    const double* const gradient = sub_.gradient.data();
    const double* const cannot_fall = cannot_fall_.data();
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
    for (Index a = 0; a < padded_; a += 4) {
      const Doubles first = slope_at(a);
      const Doubles second = slope_at(a + 2);
      steepest = simd::max(steepest, simd::max(first, second));
      best.offer(gain_at(a, first), gain_at(a + 2, second));
    }
    return {std::min(best.place(), sub_.size() - 1), simd::largest(steepest)};
  }

  /// After i has risen and j has fallen by `step`. Returns the variable that now most wants to rise.
  Index update_gradient(Index i, Index j, double step) {
    const double* const risen = sub_.kernel(i);
    const double* const fallen = sub_.kernel(j);
    const double* const cannot_rise = cannot_rise_.data();
    double* const gradient = sub_.gradient.data();
    const auto update = [&](Index a) {
      const Doubles updated = load(gradient + a) - step * (load(risen + a) - load(fallen + a));
      simd::store(gradient + a, updated);
      return updated - load(cannot_rise + a);
    };

    ArgMax best;
    for (Index a = 0; a < padded_; a += 4) best.offer(update(a), update(a + 2));
    return best.place();
  }

  Subproblem& sub_;
  Index padded_;
  std::vector<double> diagonal_;
  std::vector<double> cannot_rise_;
  std::vector<double> cannot_fall_;
  /// The variable that most wants to rise.
  Index riser_;
};

}  // namespace

Task<Round> run_smo(Subproblem& subproblem, Quota quota, Spectator* spectator, Budget& budget) {
  Smo smo(subproblem);
  Round round;
  while (round.steps < quota.steps && smo.step(quota.violation, round)) {
    if (spectator != nullptr) co_await spectator->follow(subproblem, budget);
  }
  round.ran_out_of_steps = round.steps == quota.steps;
  round.work = (round.steps + 3) * (40 + 1.1 * length(subproblem.gradient));
  co_await budget.spend(round.work);
  co_return round;
}

}  // namespace softmargin
