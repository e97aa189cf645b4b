#include "qp/momentum.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/simd.hpp"

namespace softmargin::qp {

double Momentum::take_step() {
  constexpr double kLongestStep = 16;  // A step multiplies the rounding in K d by its length.
  work_ = 4.0 * sub_.size();
  reach_ = earlier_beta_.empty() ? 0 : kLongestStep;
  find_direction();
  while (reach_ > 0) {
    for (const Index a : moving_) {
      if (!sub_.variables[a].is_free() && direction_[a] != 0 && !pass_on_weight(a)) return work_;
    }
    search_line();
  }
  return work_;
}

[[gnu::flatten]] void Momentum::find_direction() {
  earlier_beta_.resize(sub_.size());
  direction_.resize(sub_.size());
  earlier_gradient_.resize(sub_.padded_size);
  k_d_.resize(sub_.padded_size);
  const std::span variables(sub_.variables);
  const std::span direction(direction_);
  const std::span earlier_beta(earlier_beta_);
  moving_ = indices_where(sub_.size(), [&](Index a) {
    direction[a] = variables[a].beta - std::exchange(earlier_beta[a], variables[a].beta);
    return direction[a] != 0;
  });
  float* const earlier_gradient = earlier_gradient_.data();
  float* const k_d = k_d_.data();
  simd::in_strides(sub_.padded_size, 4, [&](Index a) {
    const simd::Floats gradient = simd::load(sub_.gradient + a);
    simd::store(k_d + a, simd::load(earlier_gradient + a) - gradient);
    simd::store(earlier_gradient + a, gradient);
  });
}

/// A variable that has met its bound leaves its part of the direction to the nearest free one, which keeps Σ β and
/// changes K d least. Returns whether there is one.
[[gnu::flatten]] bool Momentum::pass_on_weight(Index stopped) {
  const float* const own = sub_.column(stopped);
  Index nearest = SingleSubproblem::kNone;
  float largest = -std::numeric_limits<float>::infinity();
  for (const Index a : moving_) {
    if (own[a] > largest && sub_.variables[a].is_free() &&
        sub_.variables[a].constraint == sub_.variables[stopped].constraint) {
      nearest = a;
      largest = own[a];
    }
  }
  if (nearest == SingleSubproblem::kNone) return false;
  const float* const other = sub_.column(nearest, stopped);
  const auto weight = static_cast<float>(direction_[stopped]);
  float* const k_d = k_d_.data();
  simd::in_strides(sub_.padded_size, 4, [&](Index a) {
    simd::store(k_d + a, simd::load(k_d + a) + weight * (simd::load(other + a) - simd::load(own + a)));
  });
  direction_[nearest] += std::exchange(direction_[stopped], 0);
  work_ += sub_.size();
  return true;
}

/// Goes to the maximum along the direction, which ends the step, or to the first bound.
[[gnu::flatten]] void Momentum::search_line() {
  float* const gradient = sub_.gradient;
  const float* const k_d = k_d_.data();
  const double* const direction = direction_.data();
  Variable* const variables = sub_.variables.data();
  double slope = 0;
  double curvature = 0;
  for (const Index a : moving_) {
    slope += direction[a] * gradient[a];
    curvature += direction[a] * k_d[a];
  }
  double step = slope > 0 ? slope / std::max(curvature, slope / reach_) : 0;
  Index blocking = SingleSubproblem::kNone;
  for (const Index a : moving_) {
    const Variable& variable = variables[a];
    const double beta = variable.beta + step * direction[a];
    if ((beta > variable.upper) | (beta < variable.lower)) {
      step = variable.room(direction[a]) / std::abs(direction[a]);
      blocking = a;
    }
  }
  for (const Index a : moving_) {
    Variable& variable = variables[a];
    variable.beta += step * direction[a];
    if (a == blocking || (!variable.is_free() && direction[a] != 0)) {
      variable.beta = variable.bound(direction[a]);
      sub_.note_bounds(a);
    }
  }
  simd::in_strides(sub_.padded_size, 4, [&](Index a) {
    simd::store(gradient + a, simd::load(gradient + a) - static_cast<float>(step) * simd::load(k_d + a));
  });
  reach_ = blocking == SingleSubproblem::kNone ? 0 : reach_ - step;
  work_ += 5.0 * length(moving_);
}

}  // namespace softmargin::qp
