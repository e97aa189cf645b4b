#include <memory>

#include "kernel/binary_kernel.hpp"
#include "kernel/given_kernels.hpp"
#include "kernel/kernel_matrix.hpp"
#include "kernel/linear_kernel.hpp"
#include "kernel/products.hpp"
#include "kernel/tiled_kernel.hpp"

namespace softmargin {

namespace {

bool both_dense(const Matrix& targets, const Matrix& sources) {
  return targets.is_dense() && sources.is_dense() && targets.cols() == sources.cols();
}

std::unique_ptr<Products> distances(const Matrix& targets, const Matrix& sources, const Kernel& kernel) {
  constexpr Index kFewCols = 8;  // Up to here, differences cost no more than the expansion.
  if (both_dense(targets, sources) && (sources.cols() <= kFewCols || !expansion_is_safe(sources, kernel))) {
    return dense_distances(targets, sources);
  }
  return expanded_distances(dots(targets, sources), targets, sources, kernel);
}

}  // namespace

std::unique_ptr<Products> dots(const Matrix& targets, const Matrix& sources) {
  return both_dense(targets, sources) ? dense_dots(targets, sources) : sparse_dots(targets, sources);
}

std::unique_ptr<KernelMatrix> make_kernel_matrix(const Kernel& kernel, const Matrix& targets, const Matrix& sources) {
  if (kernel.takes(KernelArgument::stored_value)) return std::make_unique<StoredKernel>(targets);
  if (kernel.takes(KernelArgument::rows)) return std::make_unique<CallbackKernel>(kernel, targets, sources);
  if (kernel.properties.is_linear) return std::make_unique<LinearKernel>(kernel, targets, sources);
  if (auto binary = make_binary_kernel(kernel, targets, sources)) return binary;
  const bool takes_distances = kernel.takes(KernelArgument::squared_distance);
  return std::make_unique<TiledKernel>(kernel,
                                       takes_distances ? distances(targets, sources, kernel) : dots(targets, sources));
}

}  // namespace softmargin
