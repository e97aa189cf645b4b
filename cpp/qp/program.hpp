// The quadratic program that this folder solves:
//
//     maximise  pᵀβ − ½ βᵀKβ    with  lower ≤ β ≤ upper,  and a fixed Σ β for each of one or two sets of variables.
//
// Its gradient is g = p − Kβ. A point is optimal when, within each set, no variable that can rise has a larger gradient
// than one that can fall. A number between those two is the multiplier of that set's constraint.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "kernel/gram.hpp"

namespace softmargin::qp {

inline constexpr Index kMostConstraints = 2;

struct Variable {
  double beta = 0;
  double lower = 0;
  double upper = 0;
  /// Its entry of p.
  double linear = 0;
  /// See `Kernel::magnitude`.
  double magnitude = 1;
  /// Where its row is in `Program::rows`.
  Index position = 0;
  /// The sum that it belongs to.
  Index constraint = 0;

  [[nodiscard, gnu::always_inline]] bool can_rise() const { return beta < upper; }
  [[nodiscard, gnu::always_inline]] bool can_fall() const { return beta > lower; }
  [[nodiscard, gnu::always_inline]] bool is_free() const { return both(can_rise(), can_fall()); }
  [[nodiscard]] double width() const { return upper - lower; }

  /// The bound that lies in the direction of this sign, and how far away it is.
  [[nodiscard]] double bound(double sign) const { return sign > 0 ? upper : lower; }
  [[nodiscard]] double room(double sign) const { return sign > 0 ? upper - beta : beta - lower; }

  /// How much it counts beside the others. Infinite boxes count as equal.
  [[nodiscard]] double weight() const { return std::isinf(width()) ? 1 : width(); }

  /// A bound that is scaled along with its variable should still be met, though the two products may differ by a bit or
  /// two.
  void set_clipped(double value) {
    const bool is_at_bound = std::abs(bound(value) - value) <= 4 * kEpsilon * std::abs(value);
    beta = is_at_bound ? bound(value) : std::clamp(value, lower, upper);
  }

  /// A step that reaches a bound assigns the bound itself, so that `is_free` needs no cut-off.
  void move(double step) { beta = std::abs(step) >= room(step) ? bound(step) : std::clamp(beta + step, lower, upper); }
};

/// A new value for the variable with an index.
struct Change {
  Index index;
  double beta;
};

/// The program, and the point that the solver has reached.
struct Program {
  /// At β = 0, with so many empty boxes for each row of the groups.
  Program(Gram& kernel, std::vector<CacheGroup> cache_groups, Index variables_per_row = 1);

  [[nodiscard]] Index size() const { return length(variables); }
  [[nodiscard]] Index row_of(Index n) const { return rows[variables[n].position]; }
  [[nodiscard]] std::vector<Index> rows_of(std::span<const Index> indices) const;
  [[nodiscard]] double gradient(Index n) const { return variables[n].linear - k_beta[variables[n].position]; }
  [[nodiscard]] bool is_cached() const { return groups.front().id != CacheGroup::kUncached; }
  [[nodiscard]] std::vector<Index> free_variables() const;
  [[nodiscard]] std::vector<double> betas() const;
  /// The sum of each row's variables.
  [[nodiscard]] std::vector<double> beta_by_row() const;
  [[nodiscard]] double objective() const;
  [[nodiscard]] double largest_magnitude() const;
  [[nodiscard]] double widest_box() const { return std::ranges::max(variables, {}, &Variable::width).width(); }
  [[nodiscard]] bool is_zero_feasible() const;

  /// Σ β over the variables of a constraint, less what it should be.
  [[nodiscard]] double excess(Index constraint) const;

  /// Half the range of p.
  [[nodiscard]] double linear_spread() const;

  /// The size of the gradients, to which every threshold is relative: the spread of p or, with none, the size of Kβ.
  /// Where the constraints keep β from 0, it stays well above the rounding of Kβ.
  [[nodiscard]] double gradient_scale() const;

  /// Σ β × row, for the linear kernel. Empty for any other.
  [[nodiscard]] std::vector<double> weight_vector() const;

  /// Multiplies β and clips it into the boxes. It costs no kernel values, so the product should fit them but for
  /// rounding.
  void scale(double multiple);

  /// Exchanges β with these values, and leaves Kβ as it is.
  void swap_betas(std::span<double> values);

  /// The changes that would take β to these values.
  [[nodiscard]] std::vector<Change> changes_to(std::span<const double> values) const;

  /// Makes the changes, which are in the order of their variables, and keeps Kβ in step. Returns the work.
  Job<double> apply(std::vector<Change> changes, Budget& budget);

  /// Computes Kβ from β alone, in double precision, which rids it of the rounding of all earlier changes.
  Job<> recompute(Budget& budget);

  Gram* gram;
  std::vector<CacheGroup> groups;
  /// The rows of the groups, end to end.
  std::vector<Index> rows;
  /// In the order of their rows.
  std::vector<Variable> variables;
  /// For each constraint, what its variables must sum to.
  std::vector<double> totals{0};
  /// Kβ, by row. It is kept in place of the gradient, in which a tiny β would be rounded away.
  std::vector<double> k_beta;
  /// Σ |Δβ| × magnitude over all that has been added to `k_beta`.
  double path_length = 0;
  /// Of the kernel values that go into `k_beta`.
  Precision precision = Precision::full;
};

}  // namespace softmargin::qp
