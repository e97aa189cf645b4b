#include "qp/line_search.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace softmargin::qp {

LineSearch::LineSearch(Subproblem& subproblem, Direction direction)
    : sub_(subproblem), direction_(std::move(direction)), k_d_(subproblem.size()) {
  const auto& [variables, weights] = direction_;
  std::vector<const double*> columns(variables.size());
  std::ranges::transform(variables, columns.begin(), [&](Index a) { return sub_.kernel(a); });
  add_columns(columns, weights, k_d_);

  // The weights of a constraint sum to 0, so its first variable can be the reference, which saves digits.
  std::array<Index, kMostConstraints> references{Basis::kNone, Basis::kNone};
  double norm = 0;
  double squared_norm = 0;
  for (Index k = 0; k < length(variables); ++k) {
    const Index a = variables[k];
    const Variable& variable = sub_.variables[a];
    Index& reference = references[variable.constraint];
    if (reference == Basis::kNone) reference = a;
    slope_ += weights[k] * (sub_.gradient[a] - sub_.gradient[reference]);
    curvature_ += weights[k] * (k_d_[a] - k_d_[reference]);
    norm += std::abs(weights[k]) * variable.magnitude;
    squared_norm += square(weights[k] * variable.magnitude);
    if (variable.room(weights[k]) < room_ * std::abs(weights[k])) {
      room_ = variable.room(weights[k]) / std::abs(weights[k]);
      blocking_ = k;
    }
  }
  // Each entry of K d errs by about ε × magnitude × norm, and those errors add up at random.
  gradient_rounding_ = kEpsilon * norm * sub_.variables[variables.back()].magnitude;
  curvature_rounding_ = 2 * kEpsilon * norm * std::sqrt(squared_norm);
  step_ =
      curvature_ < -curvature_rounding_ ? room_ : std::min(room_, slope_ / std::max(curvature_, curvature_rounding_));
}

double LineSearch::take_step() {
  const auto& [variables, weights] = direction_;
  for (Index k = 0; k < length(variables); ++k) {
    const bool is_blocking = k == blocking_ && ends_at_bound();
    sub_.variables[variables[k]].move(weights[k] * (is_blocking ? kInfinity : step_));
  }
  add_columns(std::array<const double*, 1>{k_d_.data()}, std::array{-step_},
              std::span(sub_.gradient).first(k_d_.size()));
  return step_ * (slope_ - step_ * curvature_ / 2);
}

}  // namespace softmargin::qp
