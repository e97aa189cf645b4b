#pragma once

#include <algorithm>
#include <array>

#include "qp/program.hpp"

namespace softmargin::qp {

/// The optimality condition of one constraint. Its multiplier must be at least `max_up`, the largest gradient of a
/// variable that can rise, and at most `min_low`, the least of one that can fall (Keerthi and others, 2001).
struct MultiplierBounds {
  [[nodiscard]] double violation() const { return std::max(max_up - min_low, 0.0); }

  /// The mean gradient of the free variables. With none, the middle of the bounds, or the one that is finite.
  [[nodiscard]] double multiplier() const;

  double max_up = -kInfinity;
  double min_low = kInfinity;
  Index free_count = 0;
  double free_gradient_sum = 0;
};

/// How far a point is from optimal, and how much of that may be rounding.
struct KktState {
  /// A violation within this many times its rounding error is as good as none.
  static constexpr double kRoundingMultiple = 8;

  explicit KktState(const Program& program);

  /// A bound on the rounding in the gradient of a row of this magnitude.
  [[nodiscard]] double rounding_at(double magnitude) const {
    return kEpsilon * (2 * largest_linear + magnitude * inexact_norm);
  }

  [[nodiscard]] bool is_within_rounding() const { return violation <= kRoundingMultiple * rounding; }

  /// Half of the first multiplier less the second.
  [[nodiscard]] double half_gap() const { return (constraints[0].multiplier() - constraints[1].multiplier()) / 2; }

  std::array<MultiplierBounds, kMostConstraints> constraints;
  /// The largest among the constraints, as LIBSVM measures it.
  double violation = 0;
  /// A bound on the rounding in the violation.
  double rounding = 0;
  Index free_count = 0;
  /// The rows that have a free variable. In a regression whose ε is 0, many have two.
  Index free_rows = 0;
  /// Σ |β| × magnitude.
  double beta_norm = 0;
  /// The part of that norm whose rounding reaches the gradients.
  double inexact_norm = 0;
  double largest_linear = 0;
};

}  // namespace softmargin::qp
