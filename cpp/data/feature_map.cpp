#include "data/feature_map.hpp"

#include <algorithm>
#include <utility>

namespace softmargin {

bool FeatureMap::is_identity() const {
  return !normalises_rows && std::ranges::count(origin, 0.0) == length(origin) &&
         std::ranges::count(factor, 1.0) == length(factor);
}

Matrix FeatureMap::apply(Matrix matrix) const {
  if (is_identity()) return in_best_layout(std::move(matrix));
  if (normalises_rows) matrix.normalise_rows();

  const Index width = length(origin);
  const auto map = [&](Index feature, double x) {
    return feature < width ? (x - origin[feature]) * factor[feature] : x;
  };
  if (matrix.is_dense() && matrix.cols() >= width) {
    std::vector<double> values(matrix.values().size());
    double* out = values.data();
    for (Index r = 0; r < matrix.rows(); ++r) {
      const Row row = matrix.row(r);
      for (Index feature = 0; feature < row.size(); ++feature) *out++ = map(feature, row.values[feature]);
    }
    return in_best_layout(Matrix::dense(matrix.rows(), matrix.cols(), std::move(values)));
  }

  std::vector<Index> shifted;
  for (Index feature = 0; feature < width; ++feature) {
    if (origin[feature] != 0) shifted.push_back(feature);
  }
  SparseBuilder builder(std::max(matrix.values().size(), shifted.size() * matrix.rows()));
  for (Index r = 0; r < matrix.rows(); ++r) {
    const Row row = matrix.row(r);
    auto next = shifted.begin();
    const auto fill_in_before = [&](Index end) {
      for (; next != shifted.end() && *next < end; ++next) builder.add(*next, map(*next, 0));
      if (next != shifted.end() && *next == end) ++next;
    };
    for (Index k = 0; k < row.size(); ++k) {
      fill_in_before(row.features[k]);
      builder.add(row.features[k], map(row.features[k], row.values[k]));
    }
    fill_in_before(width);
    builder.end_row();
  }
  return in_best_layout(std::move(builder).build(std::max(width, matrix.cols())));
}

}  // namespace softmargin
