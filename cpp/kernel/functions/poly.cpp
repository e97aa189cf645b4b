#include <cmath>

#include "base/simd.hpp"
#include "kernel/kernel.hpp"

namespace softmargin {

namespace {

/// (γ x·z + coef0)^degree
class Poly final : public Kernel {
 public:
  explicit Poly(const KernelParameters& given)
      : Kernel(given, {.argument = KernelArgument::dot_product,
                       .cost = 1.2,
                       .is_positive_semidefinite = given.coef0 >= 0,
                       .polynomial = Polynomial{given.gamma, given.coef0, given.degree}}) {}

  [[gnu::flatten]] void apply(std::span<const double> arguments, double* values) const override {
    simd::transform(arguments, values,
                    [gamma = parameters.gamma, coef0 = parameters.coef0,
                     degree = parameters.degree](simd::Doubles dot) { return power(dot * gamma + coef0, degree); });
  }

  [[nodiscard]] double magnitude(Row row) const override {
    const double base = std::sqrt(parameters.gamma * row.squared_norm() + std::abs(parameters.coef0));
    return power(simd::splat(base), parameters.degree)[0];
  }

 private:
  [[gnu::always_inline]] static simd::Doubles power(simd::Doubles base, int exponent) {
    simd::Doubles result = simd::splat(1.0);
    for (; exponent > 1; exponent /= 2) {
      if (exponent % 2 == 1) result *= base;
      base *= base;
    }
    return exponent == 1 ? result * base : result;
  }
};

}  // namespace

std::unique_ptr<Kernel> make_poly(const KernelParameters& parameters) { return std::make_unique<Poly>(parameters); }

}  // namespace softmargin
