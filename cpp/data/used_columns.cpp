#include "data/used_columns.hpp"

#include <utility>

namespace softmargin {

UsedColumns::UsedColumns(Matrix& matrix, bool drops) : width_(matrix.cols()) {
  if (!drops) return;
  std::vector<Index> new_column(width_);
  std::size_t non_zeros = 0;
  for (Index r = 0; r < matrix.rows(); ++r) {
    const Row row = matrix.row(r);
    for (Index k = 0; k < row.size(); ++k) {
      const Index is_used = row.values[k] == 0 ? 0 : 1;
      new_column[row.features[k]] |= is_used;
      non_zeros += is_used;
    }
  }
  if (non_zeros == 0) new_column.front() = 1;
  for (Index column = 0; column < width_; ++column) {
    if (std::exchange(new_column[column], length(used_)) == 1) used_.push_back(column);
  }
  if (length(used_) == width_) return;

  SparseBuilder builder(non_zeros);
  for (Index r = 0; r < matrix.rows(); ++r) builder.add_row(matrix.row(r), new_column);
  matrix = std::move(builder).build(length(used_));
}

std::vector<double> UsedColumns::scatter(std::span<const double> values, double elsewhere) const {
  if (used_.empty()) return {values.begin(), values.end()};
  std::vector<double> whole(values.empty() ? 0 : width_, elsewhere);
  for (Index column = 0; column < length(values); ++column) whole[used_[column]] = values[column];
  return whole;
}

}  // namespace softmargin
