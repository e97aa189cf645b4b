#include "svm/certain_winners.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "kernel/kernel_matrix.hpp"
#include "kernel/single_kernel.hpp"

namespace softmargin {

namespace {

/// The rows that are taken at a time.
constexpr Index kRows = 2 * Panels::kRows;
using Sums = std::array<double, kRows>;

/// `values` has a column for each support vector, with `size` rows in use.
Sums sum_up(const float* values, Index size, Expansion expansion) {
  Sums sums{};
  for (Index s = 0; s < expansion.size(); s += kSingleTerms) {
    const Expansion terms = expansion.slice(s, kSingleTerms);
    std::array<const float*, kSingleTerms> columns{};
    for (Index k = 0; k < terms.size(); ++k) columns[k] = values + static_cast<std::size_t>(terms.sources[k]) * kRows;
    add_single_columns(columns.data(), terms.coefficients, 0, sums.data(), size);
  }
  return sums;
}

/// A class's lead in a pair is the decision value, with the sign that favours that class. For each listed row, this
/// finds the class whose least lead in the given pairs is the largest, if that lead is certain to be positive.
std::vector<Index> leaders(const Predictor& predictor, std::span<const Index> pairs, SingleRows& all,
                           const Matrix& rows, RowList listed) {
  // With each support vector at its largest coefficient, one expansion bounds the sizes of the terms of every pair.
  const Index count = predictor.support_vectors.rows();
  std::vector<double> largest(count);
  double underflow = 0x1p-100;
  for (const Index number : pairs) {
    const DecisionFunction& function = predictor.functions[number];
    for (Index k = 0; k < length(function.support); ++k) {
      const double size = std::abs(function.coefficients[k]) + 0x1p-100;
      largest[function.support[k]] = std::max(largest[function.support[k]], size);
      underflow += 0x1p-59 * size;
    }
  }
  const std::vector<Index> vectors = indices_where(count, [&](Index s) { return largest[s] > 0; });
  largest = gather(largest, vectors);

  std::vector<Index> found(listed.size());
  const auto values = std::make_unique_for_overwrite<float[]>(static_cast<std::size_t>(count) * kRows);
  const std::size_t classes = predictor.tie_order.size();
  for (Index first = 0; first < length(listed); first += kRows) {
    const Index size = std::min(kRows, length(listed) - first);
    std::array<Index, kRows> in_hand{};
    for (Index r = 0; r < size; ++r) all.set(in_hand[r] = count + r, rows.row(listed[first + r]));
    const Panels panels(all, RowList(in_hand).first(size));
    for (const Index s : vectors) panels.column(s, 0, &values[static_cast<std::size_t>(s) * kRows]);

    std::vector<double> least_leads(size * classes, kInfinity);
    for (const Index number : pairs) {
      const DecisionFunction& function = predictor.functions[number];
      const Sums sums = sum_up(values.get(), size, {function.support, function.coefficients});
      const auto [negative, positive] = predictor.pairs[number];
      for (Index r = 0; r < size; ++r) {
        double* const least = &least_leads[r * classes];
        least[positive] = std::min(least[positive], sums[r] + function.bias);
        least[negative] = std::min(least[negative], -(sums[r] + function.bias));
      }
    }
    const Sums sizes = sum_up(values.get(), size, {vectors, largest});
    for (Index r = 0; r < size; ++r) {
      const double relative = all.relative_error(all.largest_half_norm() + all.half_norm(count + r)) + kSingleSumError;
      const double* const least = &least_leads[r * classes];
      const double* const best = std::max_element(least, least + classes);
      const bool is_certain = relative < 0.01 && *best > 1.02 * relative * sizes[r] + underflow;
      found[first + r] = is_certain ? static_cast<Index>(best - least) : kUncertain;
    }
  }
  return found;
}

}  // namespace

std::vector<Index> certain_winners(const Predictor& predictor, const Matrix& rows) {
  std::vector<Index> winners(rows.rows(), kUncertain);
  const Matrix& support = predictor.support_vectors;
  if (predictor.task != Task::classification || !predictor.kernel->properties.is_gaussian || !support.is_dense() ||
      rows.cols() > support.cols() || support.rows() == 0)
    return winners;

  // With many classes a row meets only the pairs of one candidate, which either wins them all or gives way to the class
  // that beats it most. That is nearly always the winner, so a row takes about two turns. With few, one turn meets all.
  constexpr Index kFewClasses = 7;
  constexpr Index kTurnsPerClass = 3;
  const Index classes = length(predictor.tie_order);
  const bool meets_all = classes <= kFewClasses;
  SingleRows all(*predictor.kernel, support, kRows);
  std::vector<Index> candidates(rows.rows());
  for (Index turn = 0; turn < kTurnsPerClass * classes; ++turn) {
    const Index c = turn % classes;
    const std::vector<Index> listed = indices_where(rows.rows(), [&](Index row) { return candidates[row] == c; });
    if (listed.empty()) continue;
    const std::vector<Index> pairs = indices_where(length(predictor.pairs), [&](Index number) {
      return meets_all || predictor.pairs[number].negative == c || predictor.pairs[number].positive == c;
    });
    const std::vector<Index> found = leaders(predictor, pairs, all, rows, listed);
    for (Index k = 0; k < length(listed); ++k) {
      candidates[listed[k]] = kUncertain;
      (meets_all || found[k] == c ? winners : candidates)[listed[k]] = found[k];
    }
  }
  return winners;
}

}  // namespace softmargin
