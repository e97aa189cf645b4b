// The Gaussian and the polynomial in single precision, which is over twice as fast as in double.
//
// Centre the rows and scale them by √(2γ / ln 2). The Gaussian is then 2^t, with t = −½‖x − z‖² = x·z − h(x) − h(z) and
// h = ½‖·‖². For the polynomial, scale them by √γ and take h = −coef0 / 2. It is then a power of the same t.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "data/matrix.hpp"
#include "kernel/kernel.hpp"

namespace softmargin {

inline constexpr double kSingleRoundoff = 0x1p-24;

bool has_single_form(const Kernel& kernel);

/// The rows of that form.
class SingleRows {
 public:
  /// Leaves room for `spare` more.
  SingleRows(const Kernel& kernel, const Matrix& matrix, Index spare = 0);

  /// Absent for the Gaussian.
  [[nodiscard]] const std::optional<Polynomial>& polynomial() const { return polynomial_; }

  /// What a solver takes off the values. A Gaussian's are then negative, and keep their digits where K is near 1.
  [[nodiscard]] float offset() const { return polynomial_ ? 0 : 1; }

  /// The row is no wider than the matrix.
  void set(Index r, Row row);

  /// A row holds its features, and then h.
  [[nodiscard]] std::size_t width() const { return centre_.size() + 1; }
  [[nodiscard, gnu::always_inline]] const float* row(Index r) const { return values_.get() + r * width(); }

  /// Whether t comes from differences, which is slower, because its expansion would cancel too many digits.
  [[nodiscard]] bool takes_differences() const { return takes_differences_; }

  /// A bound on the error of any of a Gaussian's values at this row, with or without 1 taken off.
  [[nodiscard]] double error_at(Index r) const;

  /// A bound on the error of its value between two rows, relative to that value.
  [[nodiscard]] double relative_error(double sum_of_half_norms) const;
  [[nodiscard]] double half_norm(Index r) const { return half_norms_[r]; }

  /// Among the rows of the matrix.
  [[nodiscard]] double largest_half_norm() const { return largest_half_norm_; }

  /// The work of one value.
  [[nodiscard]] double value_cost() const;

 private:
  std::optional<Polynomial> polynomial_;
  double scale_;
  std::vector<double> centre_;
  std::unique_ptr<float[]> values_;
  std::vector<double> half_norms_;
  double largest_half_norm_ = 0;
  bool takes_differences_ = false;
};

/// Some of those rows, transposed so that a vector holds one feature of four of them. A value has the same bits
/// wherever it is computed.
class Panels {
 public:
  /// The vectors of one feature in a panel. They and their sums just fit the registers.
  static constexpr Index kVectors = 6;
  static constexpr Index kRows = 4 * kVectors;

  /// Refers to `all`.
  Panels(const SingleRows& all, RowList rows);

  /// The rows, and those that fill the last panel.
  [[nodiscard]] Index padded_size() const { return padded_size_; }

  /// out = K(row, source) − offset, for the padded rows. Only a Gaussian takes an offset. Returns `out`.
  const float* column(Index source, float offset, float* out) const;

 private:
  const SingleRows& all_;
  Index padded_size_;
  std::unique_ptr<float[]> values_;  // A vector would fill it with zeros first.
};

/// So many terms are summed in single precision, before their sum joins the others in double.
inline constexpr Index kSingleTerms = 16;
/// A bound on the error of such a sum, relative to the sum of its terms' sizes.
inline constexpr double kSingleSumError = (kSingleTerms + 2) * kSingleRoundoff;

/// out += Σ coefficients[s] × (columns[s] + offset), for up to that many terms and for `size` padded rows.
void add_single_columns(const float* const* columns, std::span<const double> coefficients, double offset, double* out,
                        Index size);

}  // namespace softmargin
