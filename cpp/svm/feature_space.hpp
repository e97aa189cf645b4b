#pragma once

#include <array>
#include <optional>
#include <vector>

#include "data/feature_map.hpp"
#include "qp/program.hpp"
#include "svm/class_pairs.hpp"
#include "svm/settings.hpp"

namespace softmargin {

/// Rows as the kernel sees them, with their kernel cache. Of more than two classes, each is a group of the cache, so
/// all its pairs share its columns. Otherwise all rows are one group, and a pass reads them in the order of their
/// memory.
class FeatureSpace {
 public:
  FeatureSpace(Matrix rows, RowList class_of, Index class_count, FeatureMap map, KernelPointer kernel,
               const Settings& settings, double cache_share);

  [[nodiscard]] const FeatureMap& map() const { return map_; }

  /// See `qp::UnboundednessProver`.
  [[nodiscard]] const Matrix& exact_rows() const { return unmapped_rows_ ? *unmapped_rows_ : rows_; }

  /// An empty program over the rows of a pair. The cache serves the last one made.
  [[nodiscard]] qp::Program program(ClassPair pair, Index variables_per_row);

  /// See `KernelMatrix::failed_pair`. This one failed while the rows of a low-rank kernel were made.
  std::optional<std::array<Index, 2>> failed_pair;

 private:
  FeatureMap map_;
  /// Kept only where a proof of inseparability may need them.
  std::optional<Matrix> unmapped_rows_;
  Matrix rows_;
  Gram gram_;
  std::vector<std::vector<Index>> group_rows_;
  std::vector<CacheGroup> groups_;
};

}  // namespace softmargin
