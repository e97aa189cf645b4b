#pragma once

#include <memory>
#include <span>
#include <vector>

#include "data/equal_rows.hpp"
#include "kernel/group_cache.hpp"
#include "kernel/kernel_matrix.hpp"
#include "kernel/single_gram.hpp"

namespace softmargin {

/// How much a kernel cache may hold.
struct CacheSize {
  /// Over all workers. Choices that reach the bits of a result look only at this.
  double total_bytes = 200e6;
  /// The part of it that this cache has.
  double share = 1;
};

/// The Gram matrix of the training rows, read through a cache. Whether a value was cached never changes a bit of a
/// result.
class Gram {
 public:
  /// Refers to `rows`.
  Gram(KernelPointer kernel, const Matrix& rows, CacheSize cache_size);

  [[nodiscard]] const Kernel& kernel() const { return *kernel_; }
  [[nodiscard]] const KernelPointer& shared_kernel() const { return kernel_; }
  [[nodiscard]] const Matrix& rows() const { return rows_; }
  [[nodiscard]] GroupCache& cache() { return cache_; }
  /// This cache's own share.
  [[nodiscard]] double cache_bytes() const { return cache_size_.total_bytes * cache_size_.share; }
  /// See `Kernel`.
  [[nodiscard]] double magnitude(Index row) const { return magnitudes_[row]; }
  [[nodiscard]] double dimension() const { return dimension_; }
  /// See `KernelMatrix`.
  [[nodiscard]] std::optional<std::array<Index, 2>> failed_pair() const { return matrix_->failed_pair(); }

  /// Whether `accumulate` sums an expansion in twice the precision, so that its terms may cancel with no harm.
  [[nodiscard]] bool sums_precisely() const { return kernel_->properties.is_linear; }

  /// out += the expansion at the rows of the groups, laid end to end. A source may repeat only if it sums precisely.
  Job<> accumulate(std::span<const CacheGroup> groups, Expansion expansion, std::span<double> out, Budget& budget,
                   Precision precision = Precision::full);

  /// Whether values in single precision are on offer, and much cheaper.
  [[nodiscard]] bool has_single_precision() const;

  /// It is made when first asked for.
  [[nodiscard]] SingleGram& single();

  /// The square block of the rows at `positions` in the groups, laid end to end. The positions never fall, and the rows
  /// of the block are `stride` apart.
  Job<> block(std::span<const CacheGroup> groups, std::span<const Index> positions, double* out, std::size_t stride,
              Budget& budget);

  /// The work of those two, by a measure that does not depend on what the cache happens to hold.
  [[nodiscard]] double accumulate_cost(bool cached, Index targets, Index sources, Precision precision);
  [[nodiscard]] double block_cost(bool cached, Index size) const;

  /// Whether a problem of this many rows gains from keeping its columns.
  [[nodiscard]] bool is_worth_caching(Index rows) const;
  [[nodiscard]] bool has_room_for(Index rows, Index columns) const;

  /// The first call reads all the rows.
  [[nodiscard]] bool has_equal_rows();

 private:
  Job<> accumulate_merged(RowList all_targets, Expansion expansion, std::span<double> out, Budget& budget,
                          Precision precision);
  Job<> accumulate_cached(CacheGroup group, Expansion expansion, std::span<double> out, Budget& budget);
  void compute_columns(const CacheGroup& group, RowList sources, std::span<double* const> out);
  bool read_from_cache(const GroupPlaces& places, Index source, double* out);

  KernelPointer kernel_;
  const Matrix& rows_;
  std::unique_ptr<KernelMatrix> matrix_;
  std::vector<double> magnitudes_;
  double dimension_;
  CacheSize cache_size_;
  GroupCache cache_;
  std::unique_ptr<SingleGram> single_;
  std::unique_ptr<EqualRows> equal_rows_;
};

}  // namespace softmargin
