#pragma once

#include <optional>
#include <vector>

#include "model/classifier.hpp"

namespace softmargin {

/// Numbers for each input row, row after row.
template <class Number>
struct Prediction {
  std::vector<Number> numbers;
  /// If there is one, the numbers mean nothing.
  std::optional<Index> overflowing_row;
};

// Sparse rows may be narrower or wider than the model's.
Prediction<double> predict_decisions(const Classifier& classifier, Matrix rows);
Prediction<double> predict_probabilities(const Classifier& classifier, Matrix rows);
Prediction<Index> predict_winners(const Classifier& classifier, Matrix rows);

}  // namespace softmargin
