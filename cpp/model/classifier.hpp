#pragma once

#include <optional>
#include <vector>

#include "data/feature_map.hpp"
#include "kernel/formula.hpp"
#include "model/sigmoid.hpp"

namespace softmargin {

/// The decision function of a class pair, f(x) = Σ coefficient × K(support vector, x) + bias, on mapped rows.
struct PairFunction {
  /// Rows of the support vectors; for a precomputed kernel, columns of the input.
  std::vector<Index> support;
  std::vector<double> coefficients;
  double bias = 0;
  /// A linear model may have w instead, which has lost nothing to cancellation.
  std::vector<double> weights;
  Sigmoid sigmoid;
};

/// All that prediction needs.
struct Classifier {
  Formula formula;
  Index class_count = 2;
  /// After the map.
  Matrix support_vectors;
  FeatureMap map;
  /// In the order (0, 1), (0, 2) … (1, 2) …, with the later class positive.
  std::vector<PairFunction> pairs;
  /// The classes, from the one that wins a tied vote to the one that loses it.
  std::vector<Index> tie_order;
};

}  // namespace softmargin
