#include "solver/basis.hpp"

#include <Eigen/Jacobi>
#include <array>
#include <cmath>
#include <utility>

#include "base/simd.hpp"

namespace softmargin {

namespace {

/// A row of the factor is short, so a triangular solve that took one at a time would mostly start and end loops.
constexpr Index kRowsTogether = 4;

}  // namespace

Basis::Basis(const Subproblem& subproblem)
    : sub_(subproblem), is_member_(subproblem.size()), factor_(subproblem.size(), subproblem.size() | 1) {}

double Basis::reduced_kernel(Index a, Index b) const {
  const double* const of_a = sub_.kernel(a);
  const double* const of_origin = sub_.kernel(origin());
  return (of_a[b] - of_a[origin()]) - (of_origin[b] - of_origin[origin()]);
}

/// A few rows at a time take off what is known, and then solve their own small triangle.
void Basis::solve_lower(Eigen::VectorXd& vector) const {
  double* const x = vector.data();
  for (Index first = 0; first < rank(); first += kRowsTogether) {
    const Index count = std::min(kRowsTogether, rank() - first);
    std::array<const double*, kRowsTogether> rows{};
    for (Index r = 0; r < kRowsTogether; ++r) rows[r] = &factor_(first + std::min(r, count - 1), 0);
    std::array<simd::Doubles, kRowsTogether> sums{};
    for (Index k = 0; k < first; k += 2) {
      for (Index r = 0; r < kRowsTogether; ++r) sums[r] += simd::load(rows[r] + k) * simd::load(x + k);
    }
    for (Index r = 0; r < kRowsTogether && r < count; ++r) {
      double rest = x[first + r] - simd::sum(sums[r]);
      for (Index k = 0; k < r; ++k) rest -= rows[r][first + k] * x[first + k];
      x[first + r] = rest / rows[r][first + r];
    }
  }
}

Eigen::VectorXd Basis::project(Index variable) const {
  Eigen::VectorXd products(rank());
  for (Index k = 0; k < rank(); ++k) products[k] = reduced_kernel(variable, members_[k + 1]);
  solve_lower(products);
  return products;
}

void Basis::add(Index variable, const Eigen::VectorXd& projection, double squared_distance) {
  if (!members_.empty()) {
    std::ranges::copy(projection, &factor_(rank(), 0));
    factor_(rank(), rank()) = std::sqrt(squared_distance);
  }
  members_.push_back(variable);
  is_member_[variable] = 1;
}

bool Basis::add_if_independent(Index variable, double fraction) {
  if (members_.empty()) {
    add(variable, {}, 0);
    return true;
  }
  const Eigen::VectorXd projection = project(variable);
  const double squared_distance = reduced_kernel(variable, variable) - projection.squaredNorm();
  const double scale = square(sub_.variables[variable].magnitude + sub_.variables[origin()].magnitude);
  if (squared_distance <= fraction * scale) return false;
  add(variable, projection, squared_distance);
  return true;
}

void Basis::remove(Index position) {
  const Index last = rank() - 1;
  is_member_[members_[position]] = 0;
  members_.erase(members_.begin() + position);
  if (position == 0) {
    // The next member becomes the origin. It lies on the first axis, so only that coordinate changes.
    for (Index k = 1; k <= last; ++k) factor_(k, 0) -= factor_(0, 0);
  }
  // Closing the gap leaves an entry above the diagonal in each later row. Rotating the frame clears them.
  const Index gap = std::max(position - 1, 0);
  for (Index k = gap; k < last; ++k) std::copy_n(&factor_(k + 1, 0), k + 2, &factor_(k, 0));
  for (Index k = gap; k < last; ++k) {
    Eigen::JacobiRotation<double> rotation;
    rotation.makeGivens(factor_(k, k), factor_(k, k + 1));
    factor_.middleRows(k, last - k).applyOnTheRight(k, k + 1, rotation);
  }
}

void Basis::remove_those_at_bounds() {
  for (Index position = size() - 1; position >= 0; --position) {
    if (!sub_.variables[members_[position]].is_free()) remove(position);
  }
}

/// The weights on the members that move w by these coordinates.
Direction Basis::towards(Eigen::VectorXd coordinates) const {
  double* const x = coordinates.data();
  for (Index end = rank(); end > 0; end -= kRowsTogether) {
    const Index first = std::max(end - kRowsTogether, 0);
    std::array<const double*, kRowsTogether> rows{};
    std::array<double, kRowsTogether> weights{};
    for (Index k = end - 1; k >= first; --k) {
      rows[k - first] = &factor_(k, 0);
      x[k] /= factor_(k, k);
      weights[k - first] = -x[k];
      for (Index j = first; j < k; ++j) x[j] -= x[k] * factor_(k, j);
    }
    if (first > 0) add_columns(rows, weights, {x, x + first});
  }
  Direction direction{members_, {-coordinates.sum()}};
  direction.weights.insert(direction.weights.end(), coordinates.begin(), coordinates.end());
  return direction;
}

Direction Basis::lowering(Eigen::VectorXd drops) const {
  solve_lower(drops);
  return towards(std::move(drops));
}

Direction Basis::entering(Index variable, const Eigen::VectorXd& projection, double sign) const {
  Direction direction = towards(-sign * projection);
  direction.weights.front() -= sign;
  direction.variables.push_back(variable);
  direction.weights.push_back(sign);
  return direction;
}

}  // namespace softmargin
