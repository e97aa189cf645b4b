#include "svm/certain_winners.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "kernel/kernel_matrix.hpp"
#include "kernel/single_gaussian.hpp"
#include "svm/vote.hpp"

namespace softmargin {

namespace {

/// The rows that are taken at a time.
constexpr Index kRows = 2 * Panels::kRows;
using Sums = std::array<double, kRows>;

/// `values` has a column for each support vector.
Sums sum_up(const float* values, Expansion expansion) {
  Sums sums{};
  for (Index s = 0; s < expansion.size(); s += kSingleTerms) {
    const Expansion terms = expansion.slice(s, kSingleTerms);
    std::array<const float*, kSingleTerms> columns{};
    for (Index k = 0; k < terms.size(); ++k) columns[k] = values + static_cast<std::size_t>(terms.sources[k]) * kRows;
    add_single_columns(columns.data(), terms.coefficients, 0, sums.data(), kRows);
  }
  return sums;
}

}  // namespace

std::vector<Index> certain_winners(const Predictor& predictor, const Matrix& rows) {
  std::vector<Index> winners(rows.rows(), kUncertain);
  const Matrix& support = predictor.support_vectors;
  const Index count = support.rows();
  if (predictor.task != Task::classification || !predictor.kernel->properties.is_gaussian || !support.is_dense() ||
      rows.cols() > support.cols() || count == 0)
    return winners;

  // With each support vector at its largest coefficient, one expansion bounds the sizes of the terms of every pair.
  const std::vector<Index> vectors = indices_below(count);
  std::vector<double> largest(count);
  double underflow = 0x1p-100;
  for (const DecisionFunction& function : predictor.functions) {
    for (Index k = 0; k < length(function.support); ++k) {
      const double size = std::abs(function.coefficients[k]);
      largest[function.support[k]] = std::max(largest[function.support[k]], size);
      underflow += 0x1p-59 * size;
    }
  }
  SingleRows all(predictor.kernel->parameters.gamma, support, kRows);

  const auto values = std::make_unique_for_overwrite<float[]>(vectors.size() * kRows);
  const Index classes = length(predictor.tie_order);
  for (Index first = 0; first < rows.rows(); first += kRows) {
    const Index size = std::min(kRows, rows.rows() - first);
    std::array<Index, kRows> in_hand{};
    for (Index r = 0; r < kRows; ++r) all.set(in_hand[r] = count + r, rows.row(first + std::min(r, size - 1)));
    const Panels panels(all, in_hand);
    for (const Index s : vectors) panels.column(s, 0, &values[static_cast<std::size_t>(s) * kRows]);

    Sums errors = sum_up(values.get(), {vectors, largest});
    for (Index r = 0; r < size; ++r) {
      const double relative = all.relative_error(all.largest_half_norm() + all.half_norm(count + r)) + kSingleSumError;
      errors[r] = relative < 0.01 ? 1.02 * relative * errors[r] + underflow : kInfinity;
    }
    std::vector<Index> certain_wins(static_cast<std::size_t>(kRows) * classes);
    for (Index number = 0; number < length(predictor.pairs); ++number) {
      const DecisionFunction& function = predictor.functions[number];
      const Sums sums = sum_up(values.get(), {function.support, function.coefficients});
      for (Index r = 0; r < size; ++r) {
        const double decision = sums[r] + function.bias;
        const Index side = vote(predictor.pairs[number], decision);
        if (std::abs(decision) > errors[r] && ++certain_wins[r * classes + side] == classes - 1)
          winners[first + r] = side;
      }
    }
  }
  return winners;
}

}  // namespace softmargin
