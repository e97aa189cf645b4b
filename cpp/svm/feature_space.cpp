#include "svm/feature_space.hpp"

#include <utility>

namespace softmargin {

FeatureSpace::FeatureSpace(Matrix rows, RowList class_of, Index class_count, FeatureMap map, KernelPointer kernel,
                           const Settings& settings, double cache_share)
    : map_(std::move(map)),
      unmapped_rows_(std::isinf(settings.hyperparameters.c) && kernel->ignores_origin() && !map_.is_identity()
                         ? std::optional(rows)
                         : std::nullopt),
      rows_(kernel->takes(KernelArgument::stored_value) ? std::move(rows) : map_.apply(std::move(rows))),
      gram_(std::move(kernel), rows_, {settings.cache_bytes, cache_share}),
      group_rows_(class_count > 2 ? class_count : 1) {
  for (Index row = 0; row < rows_.rows(); ++row) group_rows_[class_count > 2 ? class_of[row] : 0].push_back(row);
  for (const std::vector<Index>& members : group_rows_) groups_.push_back(gram_.cache().add_group(members));
}

qp::Program FeatureSpace::program(ClassPair pair, Index variables_per_row) {
  std::vector groups{groups_[pair.negative]};
  if (groups_.size() > 1) {
    groups.push_back(groups_[pair.positive]);
    gram_.cache().select_groups(groups[0], groups[1]);
  }
  qp::Program program(gram_, std::move(groups), variables_per_row);
  if (!gram_.is_worth_caching(length(program.rows))) {
    for (CacheGroup& group : program.groups) group.id = CacheGroup::kUncached;
  }
  return program;
}

}  // namespace softmargin
