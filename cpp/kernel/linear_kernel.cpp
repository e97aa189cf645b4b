#include "kernel/linear_kernel.hpp"

#include <algorithm>

#include "kernel/tiled_kernel.hpp"

namespace softmargin {

namespace {

[[gnu::flatten]] void add_rows(const Matrix& sources, Expansion expansion, std::span<PreciseSum> sums) {
  for (Index s = 0; s < expansion.size(); ++s) {
    const Row row = sources.row(expansion.sources[s]);
    for (Index k = 0; k < row.size(); ++k) sums[row.features[k]].add_product(expansion.coefficients[s], row[k]);
  }
}

template <class Visit>
void for_each_feature(const Matrix& matrix, RowList rows, Visit visit) {
  for (const Index r : matrix.is_dense() ? slice(rows, 0, 1) : rows) {
    for (const Index feature : matrix.row(r).features) visit(feature);
  }
}

Matrix in_double(const Matrix& matrix, RowList rows) {
  return Matrix::dense(length(rows), matrix.cols(), dense_values(matrix, rows, matrix.cols()));
}

}  // namespace

std::vector<double> weight_vector(const Matrix& sources, Expansion expansion) {
  std::vector<PreciseSum> sums(sources.cols());
  add_rows(sources, expansion, sums);
  std::vector<double> w(sums.size());
  std::ranges::transform(sums, w.begin(), &PreciseSum::value);
  return w;
}

LinearKernel::LinearKernel(const Kernel& kernel, const Matrix& targets, const Matrix& sources)
    : kernel_(kernel),
      targets_(targets),
      sources_(sources),
      tiles_(targets.is_single() ? nullptr : std::make_unique<TiledKernel>(kernel, dots(targets, sources))),
      sums_(sources.cols()),
      w_(std::max(targets.cols(), sources.cols())) {}

void LinearKernel::columns(RowList targets, RowList sources, std::span<double* const> out) {
  if (tiles_) {
    tiles_->columns(targets, sources, out);
    return;
  }
  const Matrix some_targets = in_double(targets_, targets);
  const Matrix some_sources = in_double(sources_, sources);
  LinearKernel(kernel_, some_targets, some_sources)
      .columns(indices_below(length(targets)), indices_below(length(sources)), out);
}

double LinearKernel::value_cost() const { return tiles_ ? tiles_->value_cost() : 1 + 0.15 * targets_.cols(); }

Job<> LinearKernel::accumulate(RowList targets, Expansion expansion, std::span<double> out, Budget& budget) {
  constexpr Index kRows = 1024;
  for_each_feature(sources_, touched_, [&](Index feature) {
    sums_[feature] = {};
    w_[feature] = 0;
  });
  touched_.assign(expansion.sources.begin(), expansion.sources.end());

  for (Index s = 0; s < expansion.size(); s += kRows) {
    const Expansion terms = expansion.slice(s, kRows);
    add_rows(sources_, terms, sums_);
    co_await budget.spend(accumulate_cost(0, terms.size()));
  }
  for_each_feature(sources_, touched_, [&](Index feature) { w_[feature] = sums_[feature].value(); });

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
