#pragma once

#include <optional>
#include <vector>

#include "data/feature_map.hpp"
#include "model/settings.hpp"
#include "solver/dual.hpp"

namespace softmargin {

/// Labelled rows as the kernel sees them, with their kernel cache.
class FeatureSpace {
 public:
  /// `formula` takes the place of that in the settings.
  FeatureSpace(Matrix rows, RowList class_of, Index class_count, FeatureMap map, const Formula& formula,
               const Settings& settings, double cache_share);

  [[nodiscard]] const FeatureMap& map() const { return map_; }

  /// See `ConflictFinder`.
  [[nodiscard]] const Matrix& exact_rows() const { return unmapped_rows_ ? *unmapped_rows_ : rows_; }

  /// The dual of two classes, the negative one first, with its boxes closed. The cache serves the last pair posed.
  [[nodiscard]] Dual pose(Index negative, Index positive);

 private:
  FeatureMap map_;
  /// Kept only where a proof of inseparability may need them.
  std::optional<Matrix> unmapped_rows_;
  Matrix rows_;
  Gram gram_;
  std::vector<std::vector<Index>> class_rows_;
  std::vector<RowGroup> class_groups_;
};

}  // namespace softmargin
