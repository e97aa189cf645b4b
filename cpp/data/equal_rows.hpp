#pragma once

#include <vector>

#include "data/matrix.hpp"

namespace softmargin {

/// For each of the listed rows, the place in the list of the first row that equals it.
std::vector<Index> first_equal_rows(const Matrix& matrix, RowList rows);

/// A list of rows without its repeats.
struct DistinctRows {
  /// In the order in which they first appear.
  std::vector<Index> rows;
  /// For each row of the list, where it or its equal is in `rows`.
  std::vector<Index> places;
};

/// Knows which rows of a matrix are equal.
class EqualRows {
 public:
  explicit EqualRows(const Matrix& matrix);

  [[nodiscard]] bool any() const { return any_; }
  [[nodiscard]] DistinctRows distinct(RowList list);

 private:
  std::vector<Index> first_equal_;
  bool any_;
  /// By first equal row: its place among the distinct rows in hand plus 1, or 0.
  std::vector<Index> numbers_;
};

}  // namespace softmargin
