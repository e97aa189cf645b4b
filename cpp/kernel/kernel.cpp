#include "kernel/kernel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace softmargin {

// The build writes kernel_names.inc, with a line SOFTMARGIN_KERNEL(name) for each file in kernel/functions.
#define SOFTMARGIN_KERNEL(name) std::unique_ptr<Kernel> make_##name(const KernelParameters& parameters);
#include <kernel_names.inc>
#undef SOFTMARGIN_KERNEL

std::span<const char* const> kernel_names() {
#define SOFTMARGIN_KERNEL(name) #name,
  static constexpr std::array kNames{
#include <kernel_names.inc>
  };
#undef SOFTMARGIN_KERNEL
  return kNames;
}

KernelPointer make_kernel(const KernelParameters& parameters) {
  std::unique_ptr<Kernel> kernel;
#define SOFTMARGIN_KERNEL(each) \
  if (parameters.name == #each) kernel = make_##each(parameters);
#include <kernel_names.inc>
#undef SOFTMARGIN_KERNEL
  return kernel;
}

Kernel::Kernel(KernelParameters given, const KernelProperties& known)
    : parameters(std::move(given)), properties(known) {}

void Kernel::apply(std::span<const double> arguments, double* values) const {
  if (arguments.data() != values) std::ranges::copy(arguments, values);
}

double Kernel::magnitude(Row row) const { return std::isfinite(4 * row.squared_norm()) ? 1 : kInfinity; }

double Kernel::dimension(Index cols) const {
  if (!properties.polynomial) return kInfinity;
  // The monomials of exactly this degree; with coef0, of any degree up to it, where the constant one spans nothing.
  const bool is_homogeneous = properties.polynomial->coef0 == 0;
  const double variables = is_homogeneous ? cols : cols + 1.0;
  double monomials = 1;
  for (int d = 1; d <= properties.polynomial->degree; ++d) monomials = monomials * (variables + d - 1) / d;
  return is_homogeneous ? monomials : monomials - 1;
}

}  // namespace softmargin
