#include "model/prediction.hpp"

#include <algorithm>
#include <utility>

#include "model/decision.hpp"
#include "model/screen.hpp"
#include "model/vote.hpp"

namespace softmargin {

namespace {

Matrix mapped(const Classifier& classifier, Matrix rows) {
  if (classifier.formula.kind == KernelKind::precomputed) return rows;
  return classifier.map.apply(std::move(rows));
}

/// Returns the first row whose decision values are not all finite. The sink sees only those before it.
std::optional<Index> decide_while_finite(const Classifier& classifier, const Matrix& rows, const DecisionSink& sink) {
  std::optional<Index> overflowing_row;
  decide(classifier, rows, [&](Index row, std::span<const double> decisions) {
    if (overflowing_row) return;
    if (are_finite(decisions)) {
      sink(row, decisions);
    } else {
      overflowing_row = row;
    }
  });
  return overflowing_row;
}

Prediction<double> predict_numbers(const Classifier& classifier, Matrix rows, bool as_probabilities) {
  const std::size_t width = as_probabilities ? classifier.class_count : classifier.pairs.size();
  Prediction<double> prediction{std::vector<double>(width * rows.rows()), {}};
  prediction.overflowing_row = decide_while_finite(classifier, mapped(classifier, std::move(rows)),
                                                   [&](Index row, std::span<const double> decisions) {
                                                     double* const out = &prediction.numbers[row * width];
                                                     if (as_probabilities) {
                                                       std::ranges::copy(probabilities(classifier, decisions), out);
                                                     } else {
                                                       std::ranges::copy(decisions, out);
                                                     }
                                                   });
  return prediction;
}

}  // namespace

Prediction<double> predict_decisions(const Classifier& classifier, Matrix rows) {
  return predict_numbers(classifier, std::move(rows), false);
}

Prediction<double> predict_probabilities(const Classifier& classifier, Matrix rows) {
  return predict_numbers(classifier, std::move(rows), true);
}

Prediction<Index> predict_winners(const Classifier& classifier, Matrix rows) {
  rows = mapped(classifier, std::move(rows));
  std::vector<Index> winners = screen_winners(classifier, rows);
  std::vector<Index> unsure = first_numbers(rows.rows());
  std::erase_if(unsure, [&](Index row) { return winners[row] != kUnsure; });
  if (unsure.empty()) return {std::move(winners), {}};

  if (length(unsure) < rows.rows()) rows = in_best_layout(gather_rows(rows, unsure));
  const std::optional<Index> overflowing =
      decide_while_finite(classifier, rows, [&](Index k, std::span<const double> decisions) {
        winners[unsure[k]] = winner(classifier.tie_order, decisions);
      });
  return {std::move(winners), overflowing ? std::optional(unsure[*overflowing]) : std::nullopt};
}

}  // namespace softmargin
