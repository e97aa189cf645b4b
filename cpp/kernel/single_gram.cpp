#include "kernel/single_gram.hpp"

#include <algorithm>
#include <array>

namespace softmargin {

const float* SingleGram::column(const CacheGroup& group, Index source) {
  if (const void* const known = cache_.find(group, source, Precision::single)) return static_cast<const float*>(known);
  panels_.resize(std::max(length(panels_), group.id + 1));
  std::unique_ptr<Panels>& panels = panels_[group.id];
  if (!panels) panels = std::make_unique<Panels>(rows_, group.rows);
  auto* const values = static_cast<float*>(cache_.insert(group, source, Precision::single));
  panels->column(source, rows_.offset(), values);
  return values;
}

Job<> SingleGram::accumulate(CacheGroup group, Expansion expansion, std::span<double> out, Budget& budget) {
  constexpr double kSingleReadCost = 0.15;
  const bool is_cached = group.id != CacheGroup::kUncached;
  // With no cache, a chunk of the rows stays in the processor's first cache while all the sources pass.
  const Index chunk =
      round_up(is_cached ? length(out) : 4096 / (static_cast<Index>(rows_.width()) + kSingleTerms) + 1, Panels::kRows);
  const auto values = std::make_unique_for_overwrite<float[]>(is_cached ? 0 : std::size_t{kSingleTerms} * chunk);
  for (Index first = 0; first < length(out); first += chunk) {
    const RowList targets = slice(group.rows, first, chunk);
    const Panels panels(rows_, is_cached ? RowList() : targets);
    std::vector<double> sums(chunk);
    for (Index s = 0; s < expansion.size(); s += kSingleTerms) {
      const Expansion terms = expansion.slice(s, kSingleTerms);
      std::array<const float*, kSingleTerms> columns{};
      double work = 0;
      for (Index k = 0; k < terms.size(); ++k) {
        const Index source = terms.sources[k];
        work += cache_.peek(group.id, source, Precision::single) == nullptr ? rows_.value_cost() : kSingleReadCost;
        columns[k] = is_cached ? column(group, source)
                               : panels.column(source, rows_.offset(), &values[static_cast<std::size_t>(k) * chunk]);
      }
      add_single_columns(columns.data(), terms.coefficients, rows_.offset(), sums.data(), length(targets));
      co_await budget.spend(work * length(targets));
    }
    for (Index t = 0; t < length(targets); ++t) out[first + t] += sums[t];
  }
}

}  // namespace softmargin
