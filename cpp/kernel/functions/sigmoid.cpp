#include "base/simd.hpp"
#include "kernel/kernel.hpp"

namespace softmargin {

namespace {

/// tanh(γ x·z + coef0)
class Tanh final : public Kernel {
 public:
  explicit Tanh(const KernelParameters& given) : Kernel(given, {.argument = KernelArgument::dot_product, .cost = 3}) {}

  [[gnu::flatten]] void apply(std::span<const double> arguments, double* values) const override {
    simd::transform(arguments, values, [gamma = parameters.gamma, coef0 = parameters.coef0](simd::Doubles dot) {
      return tanh(dot * gamma + coef0);
    });
  }

 private:
  /// To within a few ulps. Lambert's continued fraction gives tanh(x / 32) as p / q, and each use of
  /// tanh 2x = 2 tanh x / (1 + tanh² x) doubles the argument without magnifying the error. Beyond ±20 it is ±1.
  [[gnu::always_inline]] static simd::Doubles tanh(simd::Doubles x) {
    x = simd::max(-simd::max(-x, simd::splat(-20.0)), simd::splat(-20.0)) * 0x1p-5;
    const simd::Doubles xx = x * x;
    simd::Doubles p = x * (945 + xx * (105 + xx));
    simd::Doubles q = 945 + xx * (420 + xx * 15);
    simd::unrolled<5>([&](int /*doubling*/) {
      const simd::Doubles product = p * q;
      q = q * q + p * p;
      p = product + product;
    });
    return p / q;
  }
};

}  // namespace

std::unique_ptr<Kernel> make_sigmoid(const KernelParameters& parameters) { return std::make_unique<Tanh>(parameters); }

}  // namespace softmargin
