#include "solver/line.hpp"

#include <cmath>
#include <utility>

namespace softmargin {

Line::Line(Subproblem& subproblem, Direction direction)
    : sub_(subproblem), direction_(std::move(direction)), response_(subproblem.size()) {
  const auto& [variables, weights] = direction_;
  std::vector<const double*> columns(variables.size());
  std::ranges::transform(variables, columns.begin(), [&](Index a) { return sub_.kernel(a); });
  add_columns(columns, weights, response_);

  const Index origin = variables.front();
  double mass = 0;
  double squared_mass = 0;
  for (Index k = 0; k < length(variables); ++k) {
    const Index a = variables[k];
    const Variable& variable = sub_.variables[a];
    slope_ += weights[k] * (sub_.gradient[a] - sub_.gradient[origin]);
    curvature_ += weights[k] * (response_[a] - response_[origin]);
    mass += std::abs(weights[k]) * variable.magnitude;
    squared_mass += square(weights[k] * variable.magnitude);
    if (variable.room(weights[k]) < room_ * std::abs(weights[k])) {
      room_ = variable.room(weights[k]) / std::abs(weights[k]);
      blocker_ = k;
    }
  }
  // Each entry of K d errs by about ε × magnitude × mass, and those errors add up at random.
  gradient_noise_ = kEpsilon * mass * sub_.variables[variables.back()].magnitude;
  curvature_noise_ = 2 * kEpsilon * mass * std::sqrt(squared_mass);
  step_ = curvature_ < -curvature_noise_ ? room_ : std::min(room_, slope_ / std::max(curvature_, curvature_noise_));
}

double Line::follow() {
  const auto& [variables, weights] = direction_;
  for (Index k = 0; k < length(variables); ++k) {
    const bool is_blocker = k == blocker_ && ends_at_bound();
    sub_.variables[variables[k]].move(weights[k] * (is_blocker ? kInfinity : step_));
  }
  for (Index a = 0; a < sub_.size(); ++a) sub_.gradient[a] -= step_ * response_[a];
  return step_ * (slope_ - step_ * curvature_ / 2);
}

}  // namespace softmargin
