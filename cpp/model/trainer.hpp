#pragma once

#include <optional>

#include "data/used_columns.hpp"
#include "model/pair_fitter.hpp"

namespace softmargin {

/// Fits the class pairs of a training set, one against one, and answers in the caller's rows and columns.
class Trainer {
 public:
  /// `cache_share` is the fraction of the settings' cache that this trainer may hold. It never changes a result.
  Trainer(TrainingSet set, Settings settings, double cache_share = 1);

  [[nodiscard]] const Formula& formula() const { return preparation_.formula; }

  /// The map that rows must go through before the kernel, or w, sees them.
  [[nodiscard]] FeatureMap feature_map() const;

  /// After scaling: the widest column, and the one at the lower quartile of those that vary.
  [[nodiscard]] ColumnRange wide_column() const { return in_callers_terms(preparation_.wide); }
  [[nodiscard]] ColumnRange narrow_column() const { return in_callers_terms(preparation_.narrow); }

  Task<PairFit> fit(PairTask task, Progress& progress, Budget& budget);

 private:
  Task<PairFit> fit_apart(PairTask task, Progress& progress, Budget& budget);
  void report_linear(PairFit& fit, const FeatureMap& used_map) const;
  [[nodiscard]] ColumnRange in_callers_terms(ColumnRange range) const;

  TrainingSet set_;
  Settings settings_;
  UsedColumns columns_;
  Preparation preparation_;
  Polish polish_;
  /// Takes over the set, unless each pair is to have a fitter of its own.
  std::optional<PairFitter> shared_fitter_;
};

}  // namespace softmargin
