#include "data/column_summary.hpp"

#include <algorithm>
#include <cmath>

namespace softmargin {

namespace {

/// V8 optimises a function only for its next call, so one pass over all the rows would stay slow to its end.
template <class Visit>
[[gnu::flatten]] void visit_row(const Matrix& matrix, Index r, double share, Visit visit) {
  const Row row = matrix.row(r);
  for (Index k = 0; k < row.size(); ++k) {
    if (row.values[k] != 0) visit(row.features[k], row.values[k], share);
  }
}

/// Calls `visit(feature, value, share)` for each entry that has weight and is not 0, so that the layout changes no bit.
/// The rows' shares sum to 1.
template <class Visit>
void for_each_entry(const Matrix& matrix, std::span<const double> weights, Visit visit) {
  double total = 0;
  for (const double weight : weights) total += weight;
  for (Index r = 0; r < matrix.rows(); ++r) {
    if (weights[r] != 0) visit_row(matrix, r, weights[r] / total, visit);
  }
}

}  // namespace

std::vector<ColumnSummary> summarise_columns(const Matrix& matrix, std::span<const double> weights) {
  const Index weighted_rows = matrix.rows() - static_cast<Index>(std::ranges::count(weights, 0.0));
  std::vector<ColumnSummary> columns(matrix.cols());
  std::vector<Index> absent_rows(matrix.cols(), weighted_rows);
  std::vector<double> absent_share(matrix.cols(), 1);

  for_each_entry(matrix, weights, [&](Index feature, double value, double share) {
    ColumnSummary& column = columns[feature];
    column.lowest = std::min(column.lowest, value);
    column.highest = std::max(column.highest, value);
    column.mean += share * value;
    absent_rows[feature] -= 1;
    absent_share[feature] -= share;
  });

  // A second pass, because E[x²] − E[x]² has no correct digit for a column of timestamps. It works in units of the
  // range, where no square overflows.
  const auto spread = [](const ColumnSummary& column, double value) {
    return column.range() > 0 ? square((value - column.mean) / column.range()) : 0;
  };
  std::vector<double> variances(matrix.cols());
  for (Index feature = 0; feature < matrix.cols(); ++feature) {
    ColumnSummary& column = columns[feature];
    if (absent_rows[feature] > 0) {
      column.lowest = std::min(column.lowest, 0.0);
      column.highest = std::max(column.highest, 0.0);
      variances[feature] = std::max(absent_share[feature], 0.0) * spread(column, 0);
    }
    column.mean = std::min(std::max(column.mean, column.lowest), column.highest);
    // Such as 0.3 beside 0.1 + 0.2, or the last of the 15 digits that a spreadsheet writes.
    const bool varies_by_rounding = column.range() <= 64 * kEpsilon * std::abs(column.mean);
    if (varies_by_rounding) column.lowest = column.highest = column.mean;
  }
  for_each_entry(matrix, weights, [&](Index feature, double value, double share) {
    variances[feature] += share * spread(columns[feature], value);
  });
  for (Index feature = 0; feature < matrix.cols(); ++feature) {
    columns[feature].deviation = columns[feature].range() * std::sqrt(variances[feature]);
  }
  return columns;
}

}  // namespace softmargin
