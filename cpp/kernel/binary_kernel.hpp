#pragma once

#include <memory>

#include "kernel/kernel_matrix.hpp"

namespace softmargin {

/// A kernel by counting and table look-up, for sparse rows of zeros and one other value, such as one-hot data.
/// Null when the rows are not of that kind.
std::unique_ptr<KernelMatrix> make_binary_kernel(const Kernel& kernel, const Matrix& targets, const Matrix& sources);

}  // namespace softmargin
