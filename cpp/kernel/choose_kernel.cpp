#include <memory>
#include <utility>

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

std::unique_ptr<Products> products_for(const Kernel& kernel, const Matrix& targets, const Matrix& sources) {
  constexpr Index kFewCols = 8;  // Up to here, differences cost no more than the expansion, and packing saves nothing.
  const bool has_few_cols = sources.cols() <= kFewCols;
  const bool takes_distances = kernel.takes(KernelArgument::squared_distance);
  std::unique_ptr<Products> products = has_few_cols ? nullptr : whole_number_dots(targets, sources);
  if (!products) {
    if (takes_distances && both_dense(targets, sources) && (has_few_cols || !expansion_is_safe(sources, kernel)))
      return dense_distances(targets, sources);
    products = dots(targets, sources);
  }
  return takes_distances ? expanded_distances(std::move(products), targets, sources, kernel) : std::move(products);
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
  return std::make_unique<TiledKernel>(kernel, products_for(kernel, targets, sources));
}

}  // namespace softmargin
