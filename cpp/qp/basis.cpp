#include "qp/basis.hpp"

#include <Eigen/Jacobi>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/simd.hpp"
#include "base/substitution.hpp"

namespace softmargin::qp {

namespace {

/// A row of the factor is short, so a triangular solve that took one at a time would mostly start and end loops.
constexpr Index kRowsTogether = 4;

}  // namespace

Basis::Basis(const Subproblem& subproblem)
    : sub_(subproblem), is_member_(subproblem.size()), factor_(subproblem.size(), subproblem.size() | 1) {}

/// The products of one variable's difference from its origin with those of others, `stride` apart.
[[gnu::flatten]] void Basis::reduced_kernel(Index a, RowList others, double* out, std::size_t stride) const {
  const double* const of_a = sub_.kernel(a);
  const double* const of_origin = sub_.kernel(origin_of(a));
  for (const Index b : others) {
    *out = (of_a[b] - of_a[origin_of(b)]) - (of_origin[b] - of_origin[origin_of(b)]);
    out += stride;
  }
}

/// A few rows at a time take off what is known, and then solve their own small triangle.
[[gnu::flatten]] void Basis::solve_lower(Eigen::VectorXd& vector) const {
  double* const x = vector.data();
  for (Index first = 0; first < rank(); first += kRowsTogether) {
    const Index count = std::min(kRowsTogether, rank() - first);
    std::array<const double*, kRowsTogether> rows{};
    simd::unrolled<kRowsTogether>([&](Index r) { rows[r] = &factor_(first + std::min(r, count - 1), 0); });
    std::array<simd::Doubles, kRowsTogether> sums{};
    for (Index k = 0; k < first; k += 2) {
      simd::unrolled<kRowsTogether>([&](Index r) { sums[r] += simd::load(rows[r] + k) * simd::load(x + k); });
    }
    simd::unrolled<kRowsTogether>([&](Index r) {
      if (r >= count) return;
      double rest = x[first + r] - simd::sum(sums[r]);
      for (Index k = 0; k < r; ++k) rest -= rows[r][first + k] * x[first + k];
      x[first + r] = rest / rows[r][first + r];
    });
  }
}

void Basis::solve_upper(Eigen::VectorXd& vector) const {
  double* const x = vector.data();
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
}

Eigen::VectorXd Basis::project(Index variable) const {
  Eigen::VectorXd products(rank());
  reduced_kernel(variable, others_, products.data());
  solve_lower(products);
  return products;
}

void Basis::add_origin(Index variable) {
  origins_[sub_.variables[variable].constraint] = variable;
  is_member_[variable] = 1;
}

void Basis::add(Index variable, const Eigen::VectorXd& projection, double squared_distance) {
  std::ranges::copy(projection, &factor_(rank(), 0));
  factor_(rank(), rank()) = std::sqrt(squared_distance);
  others_.push_back(variable);
  is_member_[variable] = 1;
}

bool Basis::add_if_independent(Index variable, double fraction) {
  if (origin_of(variable) == kNone) {
    add_origin(variable);
    return true;
  }
  return add_if_independent(variable, project(variable), fraction);
}

bool Basis::add_if_independent(Index variable, const Eigen::VectorXd& projection, double fraction) {
  double squared_distance = 0;
  reduced_kernel(variable, {&variable, 1}, &squared_distance);
  squared_distance -= projection.squaredNorm();
  const double scale = square(sub_.variables[variable].magnitude + sub_.variables[origin_of(variable)].magnitude);
  if (squared_distance <= fraction * scale) return false;
  add(variable, projection, squared_distance);
  return true;
}

Job<double> Basis::add_free_variables(Budget& budget) {
  constexpr Index kLanes = ForwardSubstitution::kLanes;
  std::vector<Index> candidates;
  for (const Index a : sub_.free_by_magnitude()) {
    if (origin_of(a) == kNone) {
      add_origin(a);
    } else {
      candidates.push_back(a);
    }
  }
  ForwardSubstitution projections(length(candidates) + 1, kLanes);
  const auto solve_from = [&](Index line) { projections.solve(line, rank(), [&](Index k) { return &factor_(k, 0); }); };
  double work = 0;
  for (Index first = 0; first < length(candidates) && !budget.stopped(); first += kLanes) {
    const RowList some = slice<const Index>(candidates, first, kLanes);
    for (Index lane = 0; lane < length(some); ++lane)
      reduced_kernel(some[lane], others_, projections.lines[0] + lane, kLanes);
    solve_from(0);
    for (Index lane = 0; lane < length(some); ++lane) {
      Eigen::VectorXd projection(rank());
      projections.read(lane, rank(), projection.data());
      if (!add_if_independent(some[lane], projection, kClearlyIndependent)) continue;
      reduced_kernel(some[lane], some, projections.lines[rank() - 1]);
      solve_from(rank() - 1);
    }
    work += kLanes * build_cost(rank());
    co_await budget.spend(kLanes * build_cost(rank()));
  }
  co_return work;
}

void Basis::remove(Index variable) {
  is_member_[variable] = 0;
  if (variable != origin_of(variable)) {
    remove_row(static_cast<Index>(std::ranges::find(others_, variable) - others_.begin()));
    return;
  }
  // The next member of the constraint becomes its origin. Its row is the shortest, so the factor stays triangular.
  const std::vector<Index> rows = indices_where(rank(), [&](Index k) { return origin_of(others_[k]) == variable; });
  origins_[sub_.variables[variable].constraint] = rows.empty() ? kNone : others_[rows.front()];
  if (rows.empty()) return;
  for (const Index k : std::span(rows).subspan(1)) {
    for (Index j = 0; j <= rows.front(); ++j) factor_(k, j) -= factor_(rows.front(), j);
  }
  remove_row(rows.front());
}

/// Closing the gap leaves an entry above the diagonal in each later row. Rotating the frame clears them.
void Basis::remove_row(Index row) {
  others_.erase(others_.begin() + row);
  for (Index k = row; k < rank(); ++k) std::copy_n(&factor_(k + 1, 0), k + 2, &factor_(k, 0));
  for (Index k = row; k < rank(); ++k) {
    Eigen::JacobiRotation<double> rotation;
    rotation.makeGivens(factor_(k, k), factor_(k, k + 1));
    factor_.middleRows(k, rank() - k).applyOnTheRight(k, k + 1, rotation);
  }
}

void Basis::remove_those_at_bounds() {
  for (Index k = rank() - 1; k >= 0; --k) {
    if (!sub_.variables[others_[k]].is_free()) remove(others_[k]);
  }
  for (const Index origin : origins_) {
    if (origin != kNone && !sub_.variables[origin].is_free()) remove(origin);
  }
}

/// These weights on `others`, after those on the origins that keep each Σ β.
Direction Basis::balanced(const Eigen::VectorXd& weights) const {
  std::array<double, kMostConstraints> sums{};
  for (Index k = 0; k < rank(); ++k) sums[sub_.variables[others_[k]].constraint] += weights[k];
  Direction direction;
  for (Index c = 0; c < kMostConstraints; ++c) {
    if (origins_[c] == kNone) continue;
    direction.variables.push_back(origins_[c]);
    direction.weights.push_back(-sums[c]);
  }
  direction.variables.insert(direction.variables.end(), others_.begin(), others_.end());
  direction.weights.insert(direction.weights.end(), weights.begin(), weights.end());
  return direction;
}

Direction Basis::lowering(Eigen::VectorXd drops) const {
  solve_lower(drops);
  solve_upper(drops);
  return balanced(drops);
}

Direction Basis::entering(Index variable, const Eigen::VectorXd& projection, double sign) const {
  Eigen::VectorXd weights = -sign * projection;
  solve_upper(weights);
  Direction direction = balanced(weights);
  direction.weights[direction.variables.front() == origin_of(variable) ? 0 : 1] -= sign;
  direction.variables.push_back(variable);
  direction.weights.push_back(sign);
  return direction;
}

}  // namespace softmargin::qp
