#include "model/decision.hpp"

#include <algorithm>

#include "kernel/kernel_matrix.hpp"

namespace softmargin {

namespace {

std::vector<Index> all_rows(const Matrix& matrix) { return first_numbers(matrix.rows()); }

/// `decision(row, pair)` leaves out the bias.
template <class Decision>
void decide_each(const Classifier& classifier, RowList rows, const DecisionSink& sink, Decision decision) {
  std::vector<double> decisions(classifier.pairs.size());
  for (const Index row : rows) {
    std::ranges::transform(classifier.pairs, decisions.begin(),
                           [&](const PairFunction& pair) { return decision(row, pair) + pair.bias; });
    sink(row, decisions);
  }
}

void decide_by_weights(const Classifier& classifier, const Matrix& rows, const DecisionSink& sink) {
  decide_each(classifier, all_rows(rows), sink, [&](Index r, const PairFunction& pair) {
    const Row row = rows.row(r);
    const auto known =
        static_cast<std::size_t>(std::ranges::lower_bound(row.features, length(pair.weights)) - row.features.begin());
    return Row{row.features.first(known), row.values.first(known)}.dot(pair.weights);
  });
}

void decide_precomputed(const Classifier& classifier, const Matrix& kernel, const DecisionSink& sink) {
  decide_each(classifier, all_rows(kernel), sink, [&](Index r, const PairFunction& pair) {
    const Row row = kernel.row(r);
    double sum = 0;
    for (Index s = 0; s < length(pair.support); ++s) sum += pair.coefficients[s] * row.at(pair.support[s]);
    return sum;
  });
}

void decide_one_pair(const Classifier& classifier, const Matrix& rows, const DecisionSink& sink) {
  const PairFunction& only = classifier.pairs.front();
  const std::vector<Index> targets = all_rows(rows);
  std::vector<double> sums(targets.size());
  Budget budget;
  const auto kernel = make_kernel_matrix(classifier.formula, rows, classifier.support_vectors);
  budget.finish(kernel->accumulate(targets, {only.support, only.coefficients}, sums, budget));
  decide_each(classifier, targets, sink, [&](Index r, const PairFunction& /*pair*/) { return sums[r]; });
}

/// A support vector's kernel value is computed once, and serves all its pairs.
void decide_many_pairs(const Classifier& classifier, const Matrix& rows, const DecisionSink& sink) {
  constexpr Index kBatch = KernelMatrix::kBatch;
  const std::vector<Index> vectors = all_rows(classifier.support_vectors);
  const std::vector<Index> inputs = all_rows(rows);
  const Scratch values(kBatch, length(vectors));

  const auto kernel = make_kernel_matrix(classifier.formula, classifier.support_vectors, rows);
  for (Index first = 0; first < rows.rows(); first += kBatch) {
    const RowList batch = part<const Index>(inputs, first, kBatch);
    kernel->columns(vectors, batch, values.columns);
    decide_each(classifier, batch, sink, [&](Index r, const PairFunction& pair) {
      return Row{pair.support, pair.coefficients}.dot({values.columns[r - first], vectors.size()});
    });
  }
}

}  // namespace

void decide(const Classifier& classifier, const Matrix& rows, const DecisionSink& sink) {
  if (classifier.formula.kind == KernelKind::precomputed) {
    decide_precomputed(classifier, rows, sink);
  } else if (!classifier.pairs.front().weights.empty()) {
    decide_by_weights(classifier, rows, sink);
  } else if (classifier.pairs.size() == 1) {
    decide_one_pair(classifier, rows, sink);
  } else {
    decide_many_pairs(classifier, rows, sink);
  }
}

}  // namespace softmargin
