#include "kernel/linear_kernel.hpp"

#include <algorithm>

#include "kernel/tiled_kernel.hpp"

namespace softmargin {

namespace {

[[gnu::flatten]] void add_rows(const Matrix& sources, Expansion expansion, PairSums* sums) {
  for (Index s = 0; s < expansion.size(); ++s) {
    const Row row = sources.row(expansion.sources[s]);
    const simd::Doubles coefficient = simd::splat(expansion.coefficients[s]);
    const Index pairs_end = row.is_full() ? row.size() / 2 * 2 : 0;
    // Two singles multiply with no rounding, and most coefficients are a round C.
    if (row.singles != nullptr && static_cast<float>(coefficient[0]) == coefficient[0]) {
      simd::in_strides(pairs_end, 2,
                       [&](Index k) { sums[k >> 1].add(coefficient * simd::load_pair(row.singles + k)); });
    } else {
      for (Index k = 0; k < pairs_end; k += 2) sums[k >> 1].add_product(coefficient, simd::Doubles{row[k], row[k + 1]});
    }
    for (Index k = pairs_end; k < row.size(); ++k) {
      const auto lane = static_cast<double>(row.features[k] & 1);
      sums[row.features[k] >> 1].add_product(coefficient, row[k] * simd::Doubles{1 - lane, lane});
    }
  }
}

/// Visits at least the features of these rows, in time proportional to their stored entries.
template <class Visit>
[[gnu::flatten]] void for_each_feature(const Matrix& matrix, RowList rows, Visit visit) {
  if (length(rows) * matrix.mean_row_size() >= matrix.cols()) {
    for (Index feature = 0; feature < matrix.cols(); ++feature) visit(feature);
    return;
  }
  for (const Index r : rows) {
    for (const Index feature : matrix.row(r).features) visit(feature);
  }
}

}  // namespace

std::vector<double> weight_vector(const Matrix& sources, Expansion expansion) {
  std::vector<PairSums> sums(sources.cols() / 2 + 1);
  add_rows(sources, expansion, sums.data());
  std::vector<double> w(sources.cols());
  for (Index feature = 0; feature < sources.cols(); ++feature) w[feature] = sums[feature / 2].value()[feature % 2];
  return w;
}

LinearKernel::LinearKernel(const Kernel& kernel, const Matrix& targets, const Matrix& sources)
    : kernel_(kernel),
      targets_(targets),
      sources_(sources),
      tiles_(targets.is_single() ? nullptr : std::make_unique<TiledKernel>(kernel, dots(targets, sources))),
      sums_(sources.cols() / 2 + 1),
      w_(std::max(targets.cols(), sources.cols())) {}

void LinearKernel::columns(RowList targets, RowList sources, std::span<double* const> out) {
  if (tiles_) {
    tiles_->columns(targets, sources, out);
    return;
  }
  const Matrix some_targets = gather_rows(targets_, targets);
  const Matrix some_sources = gather_rows(sources_, sources);
  LinearKernel(kernel_, some_targets, some_sources)
      .columns(indices_below(length(targets)), indices_below(length(sources)), out);
}

double LinearKernel::value_cost() const { return tiles_ ? tiles_->value_cost() : 1 + 0.15 * targets_.cols(); }

Job<> LinearKernel::accumulate(RowList targets, Expansion expansion, std::span<double> out, Budget& budget) {
  constexpr Index kRows = 1024;
  for_each_feature(sources_, touched_, [&](Index feature) {
    sums_[feature / 2] = {};
    w_[feature] = 0;
  });
  touched_.assign(expansion.sources.begin(), expansion.sources.end());

  for (Index s = 0; s < expansion.size(); s += kRows) {
    const Expansion terms = expansion.slice(s, kRows);
    add_rows(sources_, terms, sums_.data());
    co_await budget.spend(accumulate_cost(0, terms.size()));
  }
  for_each_feature(sources_, touched_, [&](Index feature) { w_[feature] = sums_[feature / 2].value()[feature % 2]; });

  for (Index first = 0; first < length(targets); first += kRows) {
    const Index end = std::min(first + kRows, length(targets));
    for (Index t = first; t < end; ++t) {
      const Row row = targets_.row(targets[t]);
      out[t] += row.dot(w_);
    }
    co_await budget.spend(accumulate_cost(end - first, 0));
  }
}

double LinearKernel::accumulate_cost(double targets, double sources) const {
  return targets * (3 + 0.6 * targets_.mean_row_size()) + sources * 4 * sources_.mean_row_size();
}

}  // namespace softmargin
