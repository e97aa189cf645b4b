#pragma once

#include <cstdint>
#include <span>

#include "data/matrix.hpp"

namespace softmargin {

enum class KernelKind : std::uint8_t { linear, poly, rbf, sigmoid, precomputed };

/// K(x, z) as a function of one number, its argument: ‖x − z‖² for the Gaussian, and x·z for the others.
struct Formula {
  KernelKind kind = KernelKind::rbf;
  double gamma = 1;
  int degree = 3;
  double coef0 = 0;

  bool operator==(const Formula&) const = default;

  /// Turns arguments into kernel values.
  void apply(std::span<const double> arguments, double* values) const;

  /// The work that `apply` does for one value.
  [[nodiscard]] double cost() const;

  /// Whether the kernel is known to be positive semidefinite, so that the problem is convex.
  [[nodiscard]] bool is_convex() const;

  /// Whether moving the origin leaves the SVM as it is.
  [[nodiscard]] bool ignores_origin() const { return kind == KernelKind::linear || kind == KernelKind::rbf; }

  /// An upper bound on the dimension of the affine hull of the rows in feature space; infinite if none is known.
  [[nodiscard]] double dimension(Index cols) const;

  /// A number m(x) such that |K(x, z)| ≤ m(x) m(z): the scale against which rounding is measured.
  [[nodiscard]] double magnitude(Row row) const;
};

}  // namespace softmargin
