#include "kernel/decay.hpp"
#include "kernel/kernel.hpp"

namespace softmargin {

namespace {

/// exp(−γ‖x − z‖²)
class Gaussian final : public Kernel {
 public:
  explicit Gaussian(const KernelParameters& given)
      : Kernel(given, {.argument = KernelArgument::squared_distance,
                       .cost = 1.2,
                       .is_positive_semidefinite = true,
                       .is_positive_definite = true,
                       .is_nonnegative = true,
                       .is_gaussian = true}) {}

  [[gnu::flatten]] void apply(std::span<const double> arguments, double* values) const override {
    simd::transform(arguments, values, Decay(parameters.gamma));
  }

  /// The error in K is ε γ (‖x‖² + ‖z‖²) K. That is harmless where the rows are within a few kernel widths of the
  /// origin, or where K is below exp(−40), which is ε / 50.
  [[nodiscard]] double least_safe_distance(double squared_norms) const override {
    return parameters.gamma * squared_norms <= 128 ? 0 : 40 / parameters.gamma + 0x1p-30 * squared_norms;
  }
};

}  // namespace

std::unique_ptr<Kernel> make_rbf(const KernelParameters& parameters) { return std::make_unique<Gaussian>(parameters); }

}  // namespace softmargin
