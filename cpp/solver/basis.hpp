#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

#include "solver/subproblem.hpp"

namespace softmargin {

/// A way to move some variables of a subproblem. Its weights sum to 0, so Σ β stays as it is.
struct Direction {
  std::vector<Index> variables;
  std::vector<double> weights;
};

/// Variables whose points in feature space are affinely independent. Seen from the first, the origin, the others have
/// the positive definite Gram matrix Hₐᵦ = (φₐ − φ₀)·(φᵦ − φ₀). Its Cholesky factor L holds their coordinates in an
/// orthonormal frame, a row for each, and is updated as members come and go.
class Basis {
 public:
  /// A squared distance from the hull, relative to its scale, that rounding cannot have made.
  static constexpr double kClearlyIndependent = 1e-9;

  explicit Basis(const Subproblem& subproblem);

  [[nodiscard]] std::span<const Index> members() const { return members_; }
  [[nodiscard]] Index size() const { return length(members_); }
  [[nodiscard]] bool contains(Index variable) const { return is_member_[variable] != 0; }
  [[nodiscard]] Index origin() const { return members_.front(); }

  /// The work of one triangular solve.
  [[nodiscard]] static double solve_cost(double size) { return 100 + size * (5 + 0.15 * size); }

  /// The coordinates of the point in the members' hull that is nearest to this variable's.
  [[nodiscard]] Eigen::VectorXd project(Index variable) const;

  /// Adds a variable with this projection, which lies a positive distance from the hull.
  void add(Index variable, const Eigen::VectorXd& projection, double squared_distance);

  /// Adds a variable if its squared distance from the hull is more than this fraction of its scale.
  bool add_if_independent(Index variable, double fraction);

  void remove(Index position);
  void remove_those_at_bounds();

  /// Moves the members so as to lower the gradient of each, against the origin's, by its entry of `drops`.
  [[nodiscard]] Direction lowering(Eigen::VectorXd drops) const;

  /// Moves a variable with this projection by `sign`, and the members so that their gradients stay level.
  [[nodiscard]] Direction entering(Index variable, const Eigen::VectorXd& projection, double sign) const;

 private:
  [[nodiscard]] Index rank() const { return std::max(size() - 1, 0); }
  [[nodiscard]] double reduced_kernel(Index a, Index b) const;
  void solve_lower(Eigen::VectorXd& vector) const;
  [[nodiscard]] Direction towards(Eigen::VectorXd coordinates) const;

  const Subproblem& sub_;
  std::vector<Index> members_;
  std::vector<std::uint8_t> is_member_;
  Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> factor_;
};

}  // namespace softmargin
