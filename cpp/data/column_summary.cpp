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

/// What the passes gather of one column.
struct ColumnSums : ColumnSummary {
  Index absent_rows = 0;
  double absent_share = 1;
  double variance = 0;

  /// In units of the range, where no square overflows.
  [[nodiscard, gnu::always_inline]] double squared_offset(double value) const {
    const double width = highest - lowest;
    const double offset = (value - mean) / width;
    return width > 0 ? offset * offset : 0;
  }
};

}  // namespace

std::vector<ColumnSummary> summarise_columns(const Matrix& matrix, std::span<const double> weights) {
  const Index weighted_rows = matrix.rows() - static_cast<Index>(std::ranges::count(weights, 0.0));
  std::vector<ColumnSums> sums(matrix.cols(), {{}, weighted_rows});
  for_each_entry(matrix, weights, [columns = sums.data()](Index feature, double value, double share) {
    ColumnSums& column = columns[feature];
    if (value < column.lowest) column.lowest = value;
    if (value > column.highest) column.highest = value;
    column.mean += share * value;
    column.absent_rows -= 1;
    column.absent_share -= share;
  });
  for (ColumnSums& column : sums) {
    if (column.absent_rows > 0) {
      column.lowest = std::min(column.lowest, 0.0);
      column.highest = std::max(column.highest, 0.0);
      column.variance = std::max(column.absent_share, 0.0) * column.squared_offset(0);
    }
    column.mean = std::min(std::max(column.mean, column.lowest), column.highest);
    // Such as 0.3 beside 0.1 + 0.2, or the last of the 15 digits that a spreadsheet writes.
    const bool varies_by_rounding = column.range() <= 64 * kEpsilon * std::abs(column.mean);
    if (varies_by_rounding) column.lowest = column.highest = column.mean;
  }

  // A second pass, because E[x²] − E[x]² has no correct digit for a column of timestamps.
  for_each_entry(matrix, weights, [columns = sums.data()](Index feature, double value, double share) {
    columns[feature].variance += share * columns[feature].squared_offset(value);
  });
  for (ColumnSums& column : sums) column.deviation = column.range() * std::sqrt(column.variance);
  return {sums.begin(), sums.end()};
}

}  // namespace softmargin
