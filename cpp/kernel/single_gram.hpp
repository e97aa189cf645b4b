#pragma once

#include <memory>
#include <vector>

#include "kernel/group_cache.hpp"
#include "kernel/single_kernel.hpp"

namespace softmargin {

/// The Gram matrix in single precision. Its columns hold K less the rows' offset, and share the cache with those in
/// double.
class SingleGram {
 public:
  /// Refers to the cache.
  SingleGram(const Kernel& kernel, const Matrix& rows, GroupCache& cache) : rows_(kernel, rows), cache_(cache) {}

  [[nodiscard]] const SingleRows& rows() const { return rows_; }

  /// A source's column at the rows of a cached group. It lasts until a batch of others has been asked for.
  const float* column(const CacheGroup& group, Index source);

  /// out += the expansion at the rows of the group.
  Job<> accumulate(CacheGroup group, Expansion expansion, std::span<double> out, Budget& budget);

 private:
  static_assert(kSingleTerms <= KernelMatrix::kBatch);

  SingleRows rows_;
  GroupCache& cache_;
  /// By the id of their group, once it has needed a column.
  std::vector<std::unique_ptr<Panels>> panels_;
};

}  // namespace softmargin
