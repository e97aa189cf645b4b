#include "kernel/kernel_matrix.hpp"

#include <array>
#include <vector>

#include "base/simd.hpp"

namespace softmargin {

Expansion Expansion::slice(Index first, Index count) const {
  return {softmargin::slice(sources, first, count), softmargin::slice(coefficients, first, count)};
}

ColumnBuffer::ColumnBuffer(Index count, Index column_length)
    : columns(count),
      values_(std::make_unique_for_overwrite<double[]>(static_cast<std::size_t>(count) * column_length)) {
  for (Index k = 0; k < count; ++k) columns[k] = values_.get() + static_cast<std::size_t>(k) * column_length;
}

[[gnu::flatten]] void add_columns(std::span<const double* const> columns, std::span<const double> coefficients,
                                  std::span<double> out) {
  const Index count = length(columns);
  const Index size = length(out);
  double* const sums = out.data();
  Index s = 0;
  for (; s + 4 <= count; s += 4) {
    const std::array k{columns[s], columns[s + 1], columns[s + 2], columns[s + 3]};
    const std::array c{coefficients[s], coefficients[s + 1], coefficients[s + 2], coefficients[s + 3]};
    Index t = 0;
    for (; t + 1 < size; t += 2) {
      const auto term = [&](int j) { return c[j] * simd::load(k[j] + t); };
      simd::store(sums + t, simd::load(sums + t) + ((term(0) + term(1)) + (term(2) + term(3))));
    }
    if (t < size) sums[t] += (c[0] * k[0][t] + c[1] * k[1][t]) + (c[2] * k[2][t] + c[3] * k[3][t]);
  }
  for (; s < count; ++s) {
    const double* const column = columns[s];
    const double coefficient = coefficients[s];
    Index t = 0;
    for (; t + 1 < size; t += 2) simd::store(sums + t, simd::load(sums + t) + coefficient * simd::load(column + t));
    if (t < size) sums[t] += coefficient * column[t];
  }
}

Job<> KernelMatrix::accumulate(RowList targets, Expansion expansion, std::span<double> out, Budget& budget) {
  constexpr Index kTargets = 504;  // Short enough for the processor's cache, and no power of two, which would alias.
  const ColumnBuffer block(kBatch, kTargets);

  for (Index t = 0; t < length(targets); t += kTargets) {
    const RowList some_targets = slice(targets, t, kTargets);
    for (Index s = 0; s < expansion.size(); s += kBatch) {
      const Expansion terms = expansion.slice(s, kBatch);
      const std::span<double* const> filled(block.columns.data(), terms.size());
      columns(some_targets, terms.sources, filled);
      add_columns(filled, terms.coefficients, slice(out, t, kTargets));
      co_await budget.spend(accumulate_cost(length(some_targets), terms.size()));
    }
  }
}

}  // namespace softmargin
