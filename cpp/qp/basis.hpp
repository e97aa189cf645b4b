#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "qp/subproblem.hpp"

namespace softmargin::qp {

/// A way to move some variables of a subproblem. Within each constraint its weights sum to 0, so Σ β stays as it is.
struct Direction {
  std::vector<Index> variables;
  std::vector<double> weights;
};

/// Variables whose points φ in feature space are affinely independent. The first member of each constraint is its
/// origin. The differences of the others from their origins have a positive definite Gram matrix H. Its Cholesky factor
/// holds their coordinates in an orthonormal frame, a row for each, and is updated as members come and go (Gill, Golub,
/// Murray and Saunders, 1974).
class Basis {
 public:
  static constexpr Index kNone = -1;
  /// A squared distance from the members' span, relative to its scale, that rounding cannot have made.
  static constexpr double kClearlyIndependent = 1e-9;

  explicit Basis(const Subproblem& subproblem);

  [[nodiscard]] bool contains(Index variable) const { return is_member_[variable] != 0; }
  /// `kNone` if the constraint has no member.
  [[nodiscard]] Index origin(Index constraint) const { return origins_[constraint]; }
  [[nodiscard, gnu::always_inline]] Index origin_of(Index variable) const {
    return origins_[sub_.variables[variable].constraint];
  }
  /// The members that are no origins, in the order of the factor's rows.
  [[nodiscard]] std::span<const Index> others() const { return others_; }
  [[nodiscard]] Index rank() const { return length(others_); }

  /// The work of one triangular solve.
  [[nodiscard]] static double solve_cost(double rank) { return 100 + rank * (5 + 0.15 * rank); }

  /// That of one variable in `add_free_variables`.
  [[nodiscard]] static double build_cost(double rank) { return solve_cost(rank) / 2; }

  /// The coordinates of the nearest point in the members' span to a variable, which must have an origin.
  [[nodiscard]] Eigen::VectorXd project(Index variable) const;

  /// Adds the first member of a constraint.
  void add_origin(Index variable);

  /// Adds a variable with this projection, which lies a positive distance from the span.
  void add(Index variable, const Eigen::VectorXd& projection, double squared_distance);

  /// Adds a variable if its squared distance from the span is more than this fraction of its scale.
  bool add_if_independent(Index variable, double fraction);

  /// Does so for each free variable, in an empty basis. Several at a time cost far less each. Returns the work.
  Job<double> add_free_variables(Budget& budget);

  void remove(Index variable);
  void remove_those_at_bounds();

  /// The Newton step that lowers the gradient of each of `others`, against its origin's, by its entry of `drops`.
  [[nodiscard]] Direction lowering(Eigen::VectorXd drops) const;

  /// Moves a variable with this projection by `sign`, and the members so that their gradients stay equal to their
  /// origins'. The variable comes last.
  [[nodiscard]] Direction entering(Index variable, const Eigen::VectorXd& projection, double sign) const;

 private:
  void reduced_kernel(Index a, RowList others, double* out, std::size_t stride = 1) const;
  bool add_if_independent(Index variable, const Eigen::VectorXd& projection, double fraction);
  void solve_lower(Eigen::VectorXd& vector) const;
  void solve_upper(Eigen::VectorXd& vector) const;
  [[nodiscard]] Direction balanced(const Eigen::VectorXd& weights) const;
  void remove_row(Index row);

  const Subproblem& sub_;
  std::array<Index, kMostConstraints> origins_{kNone, kNone};
  std::vector<Index> others_;
  std::vector<std::uint8_t> is_member_;
  Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> factor_;
};

}  // namespace softmargin::qp
