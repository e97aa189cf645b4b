#include "model/feature_space.hpp"

#include <utility>

namespace softmargin {

FeatureSpace::FeatureSpace(Matrix rows, RowList class_of, Index class_count, FeatureMap map, const Formula& formula,
                           const Settings& settings, double cache_share)
    : map_(std::move(map)),
      unmapped_rows_(std::isinf(settings.c) && formula.ignores_origin() && !map_.is_identity() ? std::optional(rows)
                                                                                               : std::nullopt),
      rows_(formula.kind == KernelKind::precomputed ? std::move(rows) : map_.apply(std::move(rows))),
      gram_(formula, rows_, {settings.cache_bytes, cache_share}),
      class_rows_(class_count) {
  for (Index row = 0; row < rows_.rows(); ++row) class_rows_[class_of[row]].push_back(row);
  for (const std::vector<Index>& members : class_rows_) class_groups_.push_back(gram_.new_group(members));
}

Dual FeatureSpace::pose(Index negative, Index positive) {
  std::vector groups{class_groups_[negative], class_groups_[positive]};
  gram_.focus_on(groups[0], groups[1]);
  const Index negatives = length(groups[0].rows);
  if (!gram_.is_worth_caching(negatives + length(groups[1].rows))) groups[0].id = groups[1].id = RowGroup::kUncached;

  Dual dual(gram_, std::move(groups));
  for (Index n = 0; n < dual.size(); ++n) dual.variables[n].target = n < negatives ? -1 : 1;
  return dual;
}

}  // namespace softmargin
