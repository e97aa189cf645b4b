#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "base/lists.hpp"

namespace softmargin {

/// The stored entries of one row, by ascending feature. Dense and sparse rows look alike.
struct Row {
  std::span<const Index> features;
  std::span<const double> values;
  /// A row of `Matrix::singles` has these in place of `values`.
  const float* singles = nullptr;

  [[nodiscard]] Index size() const { return length(features); }
  /// The stored entry with this number, in either precision.
  [[nodiscard, gnu::always_inline]] double operator[](Index k) const {
    return singles != nullptr ? singles[k] : values[k];
  }
  [[nodiscard]] double at(Index feature) const;
  [[nodiscard]] double squared_norm() const;
  /// With a dense vector that is at least as wide.
  [[nodiscard]] double dot(std::span<const double> dense) const;
  /// dense += multiple × row.
  void add_to(std::span<double> dense, double multiple) const;
  /// Whether it stores every feature up to its last.
  [[nodiscard]] bool is_full() const { return !features.empty() && features.back() == size() - 1; }
};

/// Whether zeros are stored makes no difference.
bool operator==(Row a, Row b);

/// From differences, so it is accurate however far the rows lie from the origin.
double squared_distance(Row a, Row b);

/// Rows of features, stored row-major or in compressed sparse row form.
class Matrix {
 public:
  Matrix() = default;
  static Matrix dense(Index rows, Index cols, std::vector<double> values);
  static Matrix sparse(Index cols, std::vector<double> values, std::vector<Index> features, std::vector<Index> starts);
  /// Dense, in half the memory. Only the linear kernel takes such rows.
  static Matrix singles(Index rows, Index cols, std::shared_ptr<const float[]> values);

  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index cols() const { return cols_; }
  [[nodiscard]] bool is_dense() const { return starts_.empty(); }
  [[nodiscard]] bool is_single() const { return singles_ != nullptr; }
  [[nodiscard]] std::span<const double> values() const { return values_; }
  [[nodiscard]] double mean_row_size() const {
    return is_single() ? cols_ : static_cast<double>(values_.size()) / std::max(rows_, 1);
  }

  [[nodiscard, gnu::flatten]] Row row(Index r) const {
    if (is_single()) return {features_, {}, singles_.get() + static_cast<std::size_t>(r) * cols_};
    if (is_dense()) return {features_, {values_.data() + static_cast<std::size_t>(r) * cols_, features_.size()}};
    const auto size = static_cast<std::size_t>(starts_[r + 1] - starts_[r]);
    return {{features_.data() + starts_[r], size}, {values_.data() + starts_[r], size}};
  }

  /// Gives each row length 1. A row of zeros stays as it is.
  void normalise_rows();

  /// Of each row. They are kept from the first call, since every prediction needs those of the support vectors.
  [[nodiscard]] std::span<const double> squared_norms() const;

 private:
  Index rows_ = 0;
  Index cols_ = 0;
  std::vector<double> values_;
  std::shared_ptr<const float[]> singles_;  // A vector would fill it with zeros first.
  std::vector<Index> features_;             // When dense, 0 … cols − 1 once, for all rows to share.
  std::vector<Index> starts_;
  mutable std::vector<double> squared_norms_;
};

/// Collects a sparse matrix entry by entry, leaving zeros out.
class SparseBuilder {
 public:
  explicit SparseBuilder(std::size_t expected_entries);
  void add(Index feature, double value);
  /// A whole row. With a list, each feature gets the number that the list has for it.
  void add_row(Row row, RowList new_features = {});
  void end_row() { starts_.push_back(size_); }
  Matrix build(Index cols) &&;

 private:
  void resize(Index size);

  /// The two lists run ahead of the entries, since a `push_back` for each takes several times as long as a store.
  Index size_ = 0;
  std::vector<double> values_;
  std::vector<Index> features_;
  std::vector<Index> starts_{0};
};

/// The chosen rows, in the same layout. Values in single precision become doubles.
Matrix gather_rows(const Matrix& matrix, RowList rows);

/// The chosen rows, end to end and with their zeros, `cols` values each.
std::vector<double> dense_values(const Matrix& matrix, RowList rows, Index cols);

/// The same rows in the layout that suits their density. It depends on the values alone, so a dense and a sparse copy
/// of the same data give the same bits from here on.
Matrix in_best_layout(Matrix matrix);

}  // namespace softmargin
