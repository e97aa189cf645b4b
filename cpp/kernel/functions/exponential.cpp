#include "kernel/decay.hpp"
#include "kernel/kernel.hpp"

namespace softmargin {

namespace {

/// exp(−γ‖x − z‖)
class Exponential final : public Kernel {
 public:
  explicit Exponential(const KernelParameters& given)
      : Kernel(given, {.argument = KernelArgument::squared_distance,
                       .cost = 2.5,
                       .is_positive_semidefinite = true,
                       .is_positive_definite = true,
                       .is_nonnegative = true}) {}

  [[gnu::flatten]] void apply(std::span<const double> arguments, double* values) const override {
    simd::transform(arguments, values, [decay = Decay(parameters.gamma)](simd::Doubles squared_distance) {
      return decay(simd::sqrt(squared_distance));
    });
  }

  /// The square root magnifies the error of a small distance, to 1e-8 between equal rows.
  [[nodiscard]] double least_safe_distance(double squared_norms) const override { return squared_norms / 64; }
};

}  // namespace

std::unique_ptr<Kernel> make_exponential(const KernelParameters& parameters) {
  return std::make_unique<Exponential>(parameters);
}

}  // namespace softmargin
