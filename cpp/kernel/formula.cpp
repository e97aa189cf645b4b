#include "kernel/formula.hpp"

#include <algorithm>
#include <cmath>

#include "base/simd.hpp"
#include "kernel/gaussian.hpp"

namespace softmargin {

namespace {

using simd::Doubles;

/// The odd value at the end goes through the same arithmetic, so a value never depends on its place in a block.
template <class Function>
void transform(std::span<const double> from, double* to, Function function) {
  const Index count = length(from);
  Index k = 0;
#pragma GCC unroll 2
  for (; k + 1 < count; k += 2) simd::store(to + k, function(simd::load(&from[k])));
  if (k < count) to[k] = function(simd::splat(from[k]))[0];
}

Doubles power(Doubles base, int exponent) {
  Doubles result = simd::splat(1);
  for (; exponent > 1; exponent /= 2) {
    if (exponent % 2 == 1) result *= base;
    base *= base;
  }
  return exponent == 1 ? result * base : result;
}

}  // namespace

void Formula::apply(std::span<const double> arguments, double* values) const {
  switch (kind) {
    case KernelKind::rbf:
      transform(arguments, values, Gaussian(gamma));
      break;
    case KernelKind::poly:
      transform(arguments, values, [*this](Doubles dot) { return power(dot * gamma + coef0, degree); });
      break;
    case KernelKind::sigmoid:
      std::ranges::transform(arguments, values, [this](double dot) { return std::tanh(dot * gamma + coef0); });
      break;
    case KernelKind::linear:
    case KernelKind::precomputed:
      std::ranges::copy(arguments, values);
      break;
  }
}

double Formula::cost() const {
  if (kind == KernelKind::sigmoid) return 15;
  return kind == KernelKind::rbf || kind == KernelKind::poly ? 1.2 : 0.2;
}

bool Formula::is_convex() const { return ignores_origin() || (kind == KernelKind::poly && coef0 >= 0); }

double Formula::dimension(Index cols) const {
  if (kind == KernelKind::linear) return cols;
  if (kind != KernelKind::poly) return kInfinity;
  // The monomials of exactly this degree; with coef0, of any degree up to it, where the constant one spans nothing.
  const double variables = coef0 == 0 ? cols : cols + 1.0;
  double monomials = 1;
  for (int d = 1; d <= degree; ++d) monomials = monomials * (variables + d - 1) / d;
  return coef0 == 0 ? monomials : monomials - 1;
}

double Formula::magnitude(Row row) const {
  switch (kind) {
    case KernelKind::linear:
      return std::sqrt(row.squared_norm());
    case KernelKind::poly:
      return power(simd::splat(std::sqrt(gamma * row.squared_norm() + std::abs(coef0))), degree)[0];
    case KernelKind::precomputed: {
      double largest = 0;
      for (const double value : row.values) largest = std::max(largest, std::abs(value));
      return std::sqrt(largest);
    }
    case KernelKind::sigmoid:
    case KernelKind::rbf:
      break;
  }
  return std::isfinite(4 * row.squared_norm()) ? 1 : kInfinity;
}

}  // namespace softmargin
