#include "selection/held_out.hpp"

#include <algorithm>
#include <utility>

namespace softmargin {

std::vector<Index> support_of(const std::vector<PairFunction>& pairs, Index rows) {
  std::vector<Index> is_support(rows);
  for (const PairFunction& pair : pairs) {
    for (const Index row : pair.support) is_support[row] = 1;
  }
  std::vector<Index> support = first_numbers(rows);
  std::erase_if(support, [&](Index row) { return is_support[row] == 0; });
  return support;
}

Classifier assemble(const TrainingSet& set, const Trainer& trainer, std::vector<PairFunction> pairs) {
  Classifier classifier{trainer.formula(),     set.class_count,  {},
                        trainer.feature_map(), std::move(pairs), first_numbers(set.class_count)};
  const KernelKind kind = classifier.formula.kind;
  if (kind == KernelKind::linear || kind == KernelKind::precomputed) return classifier;

  const std::vector<Index> support = support_of(classifier.pairs, set.rows.rows());
  for (PairFunction& pair : classifier.pairs) {
    for (Index& row : pair.support) row = static_cast<Index>(std::ranges::lower_bound(support, row) - support.begin());
  }
  classifier.support_vectors = classifier.map.apply(gather_rows(set.rows, support));
  return classifier;
}

Task<> decide_rows(const Classifier& classifier, const Matrix& all, RowList rows, const DecisionSink& sink,
                   Budget& budget) {
  constexpr double kSlice = 5e6;
  const double row_cost =
      (classifier.support_vectors.rows() + length(classifier.pairs)) * (3 + 0.15 * all.mean_row_size());
  const Index together =
      KernelMatrix::kBatch * static_cast<Index>(std::clamp(kSlice / row_cost / KernelMatrix::kBatch, 4.0, 1e3));
  for (Index first = 0; first < length(rows); first += together) {
    const Matrix some = classifier.map.apply(gather_rows(all, part(rows, first, together)));
    decide(classifier, some, [&](Index k, std::span<const double> decisions) { sink(first + k, decisions); });
    co_await budget.spend(row_cost * some.rows());
  }
}

}  // namespace softmargin
