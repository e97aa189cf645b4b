#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "data/matrix.hpp"

namespace softmargin::qp {

/// A sum S of products x xᵀ, and the Cholesky factor of I + weight × S. Each is a triangle, kept row by row.
class OuterProducts {
 public:
  explicit OuterProducts(Index size) : indices_(indices_below(size)), sums_(size) {
    for (Index j = 0; j < size; ++j) sums_[j].resize(j + 1);
    factor_ = sums_;
  }

  /// S += multiple × x xᵀ, where x is the row with one more entry after its last.
  [[gnu::flatten]] void add(Row row, Index last_feature, double last_value, double multiple) {
    for (Index k = 0; k < row.size(); ++k)
      Row{row.features.first(k + 1), row.values, row.singles}.add_to(sums_[row.features[k]], multiple * row[k]);
    row.add_to(sums_[last_feature], multiple * last_value);
    sums_[last_feature].back() += multiple * square(last_value);
  }

  /// The rows must be factorised in ascending order. No pivot is below 1, whatever rounding says.
  void factorise_row(Index j, double weight) {
    std::vector<double>& line = factor_[j];
    std::ranges::fill(line, 0);
    head(sums_[j], j + 1).add_to(line, weight);
    solve_lower({line.data(), line.size() - 1});
    line[j] = std::sqrt(1 + std::max(line[j] - head(line, j).dot(line), 0.0));
  }

  /// These multiply by the inverse of the factor, and by that of its transpose. A shorter x takes only the factor's
  /// first rows.
  [[gnu::flatten, gnu::noinline]] void solve_lower(std::span<double> x) const {
    for (Index k = 0; k < length(x); ++k) x[k] = (x[k] - head(factor_[k], k).dot(x)) / factor_[k][k];
  }
  void solve_upper(std::span<double> x) const {
    for (Index j = length(x) - 1; j >= 0; --j) {
      x[j] /= factor_[j][j];
      head(factor_[j], j).add_to(x, -x[j]);
    }
  }

  /// The first `count` values as a row, whose loops are vectorised.
  [[nodiscard, gnu::flatten]] Row head(std::span<const double> values, Index count) const {
    return {RowList(indices_).first(count), values};
  }

 private:
  std::vector<Index> indices_;
  std::vector<std::vector<double>> sums_;
  std::vector<std::vector<double>> factor_;
};

}  // namespace softmargin::qp
