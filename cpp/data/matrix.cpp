#include "data/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include "base/simd.hpp"

namespace softmargin {

namespace {

constexpr Index kEntriesAhead = 256;

/// The values of two rows at the next feature that either stores. It moves their cursors past that feature.
std::pair<double, double> next_values(Row a, Index& i, Row b, Index& j) {
  const bool in_a = j == b.size() || (i < a.size() && a.features[i] <= b.features[j]);
  const bool in_b = i == a.size() || (j < b.size() && b.features[j] <= a.features[i]);
  return {in_a ? a[i++] : 0.0, in_b ? b[j++] : 0.0};
}

/// Four sums, so that one addition need not wait for the last. They take the same terms whether or not the row is full.
template <class Number>
[[gnu::flatten]] double dot_of(const Number* x, Row row, const double* w) {
  const Index* const feature = row.features.data();
  const Index whole = row.size() / 4 * 4;
  simd::Doubles first{};
  simd::Doubles second{};
  if (std::is_same_v<Number, float> || row.is_full()) {
    simd::in_strides(whole, 4, [&](Index k) {
      first += simd::load_pair(x + k) * simd::load(w + k);
      second += simd::load_pair(x + k + 2) * simd::load(w + k + 2);
    });
  } else {
    simd::in_strides(whole, 4, [&](Index k) {
      first += simd::load_pair(x + k) * simd::Doubles{w[feature[k]], w[feature[k + 1]]};
      second += simd::load_pair(x + k + 2) * simd::Doubles{w[feature[k + 2]], w[feature[k + 3]]};
    });
  }
  double sum = simd::sum(first + second);
  for (Index k = whole; k < row.size(); ++k) sum += x[k] * w[feature[k]];
  return sum;
}

template <class Number>
[[gnu::flatten]] void add_multiple(const Number* x, Row row, double multiple, double* w) {
  const Index whole = row.is_full() ? row.size() / 4 * 4 : 0;
  const simd::Doubles both = simd::splat(multiple);
  simd::in_strides(whole, 4, [&](Index k) {
    simd::store(w + k, simd::load(w + k) + both * simd::load_pair(x + k));
    simd::store(w + k + 2, simd::load(w + k + 2) + both * simd::load_pair(x + k + 2));
  });
  x += whole;
#pragma GCC unroll 4
  for (const Index feature : row.features.subspan(whole)) w[feature] += multiple * *x++;
}

[[gnu::flatten]] std::size_t count_non_zeros(std::span<const double> values) {
  std::size_t count = 0;
  for (const double value : values) count += value != 0;
  return count;
}

}  // namespace

double Row::at(Index feature) const {
  if (feature < size() && features[feature] == feature) return values[feature];
  const auto place = std::ranges::lower_bound(features, feature);
  return place != features.end() && *place == feature ? values[place - features.begin()] : 0;
}

[[gnu::flatten]] double Row::squared_norm() const {
  double sum = 0;
  for (Index k = 0; k < size(); ++k) sum += square((*this)[k]);
  return sum;
}

[[gnu::flatten, gnu::noinline]] double Row::dot(std::span<const double> dense) const {
  return singles != nullptr ? dot_of(singles, *this, dense.data()) : dot_of(values.data(), *this, dense.data());
}

[[gnu::flatten, gnu::noinline]] void Row::add_to(std::span<double> dense, double multiple) const {
  if (singles != nullptr) {
    add_multiple(singles, *this, multiple, dense.data());
  } else {
    add_multiple(values.data(), *this, multiple, dense.data());
  }
}

bool operator==(Row a, Row b) {
  for (Index i = 0, j = 0; i < a.size() || j < b.size();) {
    const auto [x, z] = next_values(a, i, b, j);
    if (x != z) return false;
  }
  return true;
}

[[gnu::flatten]] double squared_distance(Row a, Row b) {
  double sum = 0;
  for (Index i = 0, j = 0; i < a.size() || j < b.size();) {
    const auto [x, z] = next_values(a, i, b, j);
    sum += square(x - z);
  }
  return sum;
}

Matrix Matrix::dense(Index rows, Index cols, std::vector<double> values) {
  Matrix matrix;
  matrix.rows_ = rows;
  matrix.cols_ = cols;
  matrix.values_ = std::move(values);
  matrix.features_ = indices_below(cols);
  return matrix;
}

Matrix Matrix::sparse(Index cols, std::vector<double> values, std::vector<Index> features, std::vector<Index> starts) {
  Matrix matrix;
  matrix.rows_ = length(starts) - 1;
  matrix.cols_ = cols;
  matrix.values_ = std::move(values);
  matrix.features_ = std::move(features);
  matrix.starts_ = std::move(starts);
  return matrix;
}

Matrix Matrix::singles(Index rows, Index cols, std::shared_ptr<const float[]> values) {
  Matrix matrix = dense(rows, cols, {});
  matrix.singles_ = std::move(values);
  return matrix;
}

void Matrix::normalise_rows() {
  for (Index r = 0; r < rows_; ++r) {
    const std::span<double> values(values_.begin() + (row(r).values.data() - values_.data()), row(r).size());
    // In units of the largest value, no square overflows or vanishes.
    double largest = 0;
    for (const double value : values) largest = std::max(largest, std::abs(value));
    if (largest == 0) continue;
    for (double& value : values) value /= largest;
    const double norm = std::sqrt(row(r).squared_norm());
    for (double& value : values) value /= norm;
  }
  squared_norms_.clear();
}

std::span<const double> Matrix::squared_norms() const {
  if (squared_norms_.empty()) {
    squared_norms_.resize(rows_);
    for (Index r = 0; r < rows_; ++r) squared_norms_[r] = row(r).squared_norm();
  }
  return squared_norms_;
}

SparseBuilder::SparseBuilder(std::size_t expected_entries) {
  values_.reserve(expected_entries + kEntriesAhead);
  features_.reserve(expected_entries + kEntriesAhead);
}

[[gnu::noinline]] void SparseBuilder::resize(Index size) {
  values_.resize(size);
  features_.resize(size);
}

void SparseBuilder::add(Index feature, double value) {
  if (size_ == length(values_)) resize(size_ + kEntriesAhead);
  features_[size_] = feature;
  values_[size_] = value;
  size_ += value == 0 ? 0 : 1;
}

[[gnu::flatten]] void SparseBuilder::add_row(Row row, RowList new_features) {
  for (Index k = 0; k < row.size(); ++k)
    add(new_features.empty() ? row.features[k] : new_features[row.features[k]], row.values[k]);
  end_row();
}

Matrix SparseBuilder::build(Index cols) && {
  resize(size_);
  return Matrix::sparse(cols, std::move(values_), std::move(features_), std::move(starts_));
}

[[gnu::flatten]] std::vector<double> dense_values(const Matrix& matrix, RowList rows, Index cols) {
  std::vector<double> values(rows.size() * cols);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const Row row = matrix.row(rows[r]);
    double* const out = values.data() + r * cols;
    for (Index k = 0; k < row.size() && row.features[k] < cols; ++k) out[row.features[k]] = row[k];
  }
  return values;
}

Matrix gather_rows(const Matrix& matrix, RowList rows) {
  if (matrix.is_dense()) return Matrix::dense(length(rows), matrix.cols(), dense_values(matrix, rows, matrix.cols()));
  std::vector<Index> starts(rows.size() + 1);
  for (Index k = 0; k < length(rows); ++k) starts[k + 1] = starts[k] + matrix.row(rows[k]).size();
  std::vector<double> values(starts.back());
  std::vector<Index> features(starts.back());
  for (Index k = 0; k < length(rows); ++k) {
    const Row row = matrix.row(rows[k]);
    std::copy_n(row.values.data(), row.size(), values.data() + starts[k]);
    std::copy_n(row.features.data(), row.size(), features.data() + starts[k]);
  }
  return Matrix::sparse(matrix.cols(), std::move(values), std::move(features), std::move(starts));
}

Matrix in_best_layout(Matrix matrix) {
  // A stored zero costs a dense product about two thirds of what an index costs a sparse one.
  constexpr double kDenseFill = 0.6;
  constexpr Index kAlwaysDenseCols = 4;
  if (matrix.is_single()) return matrix;
  const std::size_t non_zeros = count_non_zeros(matrix.values());
  const double cells = static_cast<double>(matrix.rows()) * matrix.cols();
  if (matrix.cols() <= kAlwaysDenseCols || static_cast<double>(non_zeros) >= kDenseFill * cells) {
    return matrix.is_dense() ? std::move(matrix)
                             : Matrix::dense(matrix.rows(), matrix.cols(),
                                             dense_values(matrix, indices_below(matrix.rows()), matrix.cols()));
  }
  if (!matrix.is_dense() && non_zeros == matrix.values().size()) return matrix;
  SparseBuilder builder(non_zeros);
  for (Index r = 0; r < matrix.rows(); ++r) builder.add_row(matrix.row(r));
  return std::move(builder).build(matrix.cols());
}

}  // namespace softmargin
