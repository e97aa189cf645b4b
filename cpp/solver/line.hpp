#pragma once

#include <vector>

#include "solver/basis.hpp"

namespace softmargin {

/// The objective along a direction d: t × slope − ½ t² × curvature, for t from 0 to the first bound. It is measured on
/// the kernel itself, so a step gains what it promises, however inexact the factor that gave d.
class Line {
 public:
  Line(Subproblem& subproblem, Direction direction);

  /// The work of finding a direction from a basis of this size, and of following it.
  [[nodiscard]] static double cost(double basis_size, double size) {
    return 300 + 3 * Basis::solve_cost(basis_size) + size * (3 + 0.2 * basis_size);
  }

  [[nodiscard]] const Direction& direction() const { return direction_; }
  [[nodiscard]] double slope() const { return slope_; }
  [[nodiscard]] double curvature() const { return curvature_; }
  [[nodiscard]] double room() const { return room_; }

  /// How far a unit step moves any gradient against the others.
  [[nodiscard]] double disturbance() const { return std::ranges::max(response_) - std::ranges::min(response_); }

  /// Whether the best step ends at a bound, short of the summit.
  [[nodiscard]] bool ends_at_bound() const { return step_ == room_; }

  /// Whether rounding hides where the summit is.
  [[nodiscard]] bool is_flat() const { return curvature_ <= curvature_noise_; }

  /// Whether the best step would drown the decision values in rounding.
  [[nodiscard]] bool is_ruinous() const { return !(step_ * gradient_noise_ < kRuinousNoise); }

  /// Takes the best step, and returns its gain.
  double follow();

  void follow_to_bound() {
    step_ = room_;
    follow();
  }

 private:
  Subproblem& sub_;
  Direction direction_;
  std::vector<double> response_;  // K d
  double slope_ = 0;
  double curvature_ = 0;
  double curvature_noise_ = 0;
  double gradient_noise_ = 0;
  double room_ = kInfinity;
  Index blocker_ = 0;
  double step_ = 0;
};

}  // namespace softmargin
