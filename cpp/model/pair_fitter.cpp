#include "model/pair_fitter.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"
#include "model/calibration.hpp"

namespace softmargin {

namespace {

/// Leaves room for sums and products of kernel values.
constexpr double kLargestMagnitude = 1e125;

/// The dual has the negative class first. These are its places in the order of their rows.
std::vector<Index> places_by_row(const Dual& dual) {
  const std::vector<Index> places = first_numbers(dual.size());
  const auto middle = places.begin() + length(dual.groups.front().rows);
  std::vector<Index> merged(dual.size());
  std::merge(places.begin(), middle, middle, places.end(), merged.begin(),
             [&](Index a, Index b) { return dual.rows[a] < dual.rows[b]; });
  return merged;
}

void reorder(Solution& solution, RowList order) {
  solution.alpha = picked(solution.alpha, order);
  solution.margin = picked(solution.margin, order);
  solution.slack = picked(solution.slack, order);
  solution.category = picked(solution.category, order);
}

PairFit failed(Failure::Cause cause, std::vector<Index> rows) {
  sort_by(rows, std::compare_three_way{});
  PairFit fit;
  fit.failure = {cause, std::move(rows)};
  return fit;
}

}  // namespace

PairFitter::PairFitter(TrainingSet set, std::vector<double> bounds, const FeatureMap& map, const Formula& formula,
                       CacheSize cache_size)
    : bounds_(std::move(bounds)),
      sample_weights_(std::move(set.sample_weights)),
      has_hard_margin_(std::ranges::count(bounds_, kInfinity) > 0),
      unmapped_rows_(has_hard_margin_ && formula.ignores_origin() && !map.is_identity() ? std::optional(set.rows)
                                                                                        : std::nullopt),
      rows_(formula.kind == KernelKind::precomputed ? std::move(set.rows) : map.apply(std::move(set.rows))),
      gram_(formula, rows_, cache_size),
      class_rows_(set.class_count) {
  for (Index row = 0; row < rows_.rows(); ++row) class_rows_[set.class_of[row]].push_back(row);
  for (const std::vector<Index>& rows : class_rows_) class_groups_.push_back(gram_.new_group(rows));
}

Task<PairFit> PairFitter::fit(PairTask task, const Settings& settings, Polish polish, Progress& progress,
                              Budget& budget) {
  const Dual dual = pose(task);
  for (const Index row : dual.rows) {
    if (!(gram_.magnitude(row) <= kLargestMagnitude)) co_return failed(Failure::Cause::kernel_overflow, {row});
  }
  const std::vector<Index> order = places_by_row(dual);
  std::vector<double> start(task.start.size());
  for (Index k = 0; k < length(start); ++k) start[order[k]] = task.start[k];

  SolverOptions options{settings.tolerance, polish, settings.max_iterations, start};
  if (has_hard_margin_) options.exact_rows = unmapped_rows_ ? &*unmapped_rows_ : &rows_;
  Answer answer = co_await solve(dual, options, progress, budget);
  if (!answer.conflict.empty()) co_return failed(Failure::Cause::not_separable, std::move(answer.conflict));

  PairFit fit;
  if (settings.probability) {
    options.start = answer.solution.alpha;
    fit.sigmoid = co_await calibrate(dual, sample_weights_, options, settings.seed, progress, budget);
  }
  fit.rows = picked(dual.rows, order);
  fit.solution = std::move(answer.solution);
  fit.mapped_bias = fit.solution.bias;
  reorder(fit.solution, order);
  co_return fit;
}

Dual PairFitter::pose(const PairTask& task) {
  std::vector groups{class_groups_[task.negative], class_groups_[task.positive]};
  gram_.focus_on(groups[0], groups[1]);
  const Index negatives = length(groups[0].rows);
  if (!gram_.is_worth_caching(negatives + length(groups[1].rows))) groups[0].id = groups[1].id = RowGroup::kUncached;

  Dual dual(gram_, std::move(groups));
  for (Index n = 0; n < dual.size(); ++n) {
    Variable& variable = dual.variables[n];
    variable.target = n < negatives ? -1 : 1;
    (n < negatives ? variable.lower : variable.upper) = variable.target * bounds_[dual.rows[n]];
  }
  return dual;
}

}  // namespace softmargin
