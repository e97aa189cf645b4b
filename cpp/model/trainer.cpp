#include "model/trainer.hpp"

#include <utility>

#include "base/precise_sum.hpp"

namespace softmargin {

namespace {

/// Up to this many rows in all, every fit is taken to working precision.
constexpr Index kMostRowsForExact = 2000;

/// What a linear bias gains when its origin moves.
double bias_shift(std::span<const double> w, const FeatureMap& from, const FeatureMap& to) {
  PreciseSum shift;
  for (Index c = 0; c < length(w); ++c) {
    shift.add_product(w[c] * from.factor[c], to.origin[c]);
    shift.add_product(w[c] * from.factor[c], -from.origin[c]);
  }
  return shift.value();
}

}  // namespace

Trainer::Trainer(TrainingSet set, Settings settings, double cache_share)
    : set_(std::move(set)),
      settings_(std::move(settings)),
      columns_(set_.rows, settings_.formula.kind != KernelKind::precomputed),
      preparation_(prepare(set_, columns_.width(), settings_)),
      polish_(set_.rows.rows() <= kMostRowsForExact ? Polish::always : Polish::if_cheap) {
  // The linear kernel loses digits away from the origin, and no one origin suits all pairs of many classes.
  if (formula().kind != KernelKind::linear || set_.class_count == 2) {
    shared_fitter_.emplace(std::exchange(set_, {}), std::exchange(preparation_.bounds, {}), preparation_.map, formula(),
                           CacheSize{settings_.cache_bytes, cache_share});
  }
}

FeatureMap Trainer::feature_map() const {
  const FeatureMap& map = preparation_.map;
  if (map.is_identity()) return {};
  return {columns_.spread(map.origin, 0), columns_.spread(map.factor, 1)};
}

Task<PairFit> Trainer::fit(PairTask task, Progress& progress, Budget& budget) {
  if (!shared_fitter_) co_return co_await fit_apart(std::move(task), progress, budget);
  PairFit fit = co_await shared_fitter_->fit(std::move(task), settings_, polish_, progress, budget);
  report_linear(fit, preparation_.map);
  co_return fit;
}

Task<PairFit> Trainer::fit_apart(PairTask task, Progress& progress, Budget& budget) {
  std::vector<Index> rows;
  TrainingSet pair;
  for (Index row = 0; row < set_.rows.rows(); ++row) {
    if (set_.class_of[row] != task.negative && set_.class_of[row] != task.positive) continue;
    rows.push_back(row);
    pair.class_of.push_back(set_.class_of[row] == task.positive ? 1 : 0);
  }
  pair.rows = gather_rows(set_.rows, rows);
  pair.sample_weights = picked(set_.sample_weights, rows);
  const FeatureMap map = centred(preparation_.map, summarise_columns(pair.rows, pair.sample_weights));
  co_await budget.spend(20.0 * length(pair.rows.values()));

  PairFitter fitter(std::move(pair), picked(preparation_.bounds, rows), map, formula(), {});
  task.negative = 0;
  task.positive = 1;
  PairFit fit = co_await fitter.fit(std::move(task), settings_, polish_, progress, budget);
  fit.rows = picked(rows, fit.rows);
  if (fit.failure) fit.failure->rows = picked(rows, fit.failure->rows);
  report_linear(fit, map);
  co_return fit;
}

/// The caller's bias is from the origin of the scaling that was asked for, and the model's from that of its map.
void Trainer::report_linear(PairFit& fit, const FeatureMap& used_map) const {
  Solution& solution = fit.solution;
  const double shift = bias_shift(solution.w, used_map, preparation_.scaling);
  fit.mapped_bias += bias_shift(solution.w, used_map, preparation_.map);
  solution.bias += shift;
  for (double& end : solution.bias_interval) end += shift;
  solution.w = columns_.spread(solution.w, 0);
}

ColumnRange Trainer::in_callers_terms(ColumnRange range) const {
  return range.range > 0 ? ColumnRange{columns_.original(range.column), range.range} : range;
}

}  // namespace softmargin
