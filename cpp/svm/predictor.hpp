#pragma once

#include <optional>
#include <vector>

#include "data/feature_map.hpp"
#include "kernel/kernel.hpp"
#include "softmargin/types.hpp"
#include "svm/class_pairs.hpp"
#include "svm/sigmoid.hpp"

namespace softmargin {

/// f(x) = Σ coefficient × K(support vector, x) + bias, on mapped rows.
struct DecisionFunction {
  /// Rows of the support vectors; for a precomputed kernel, columns of the input.
  std::vector<Index> support;
  std::vector<double> coefficients;
  double bias = 0;
  /// A linear model may have w instead, which has lost nothing to cancellation.
  std::vector<double> weights;
  std::optional<Sigmoid> sigmoid = std::nullopt;
  /// For one class: how far below 0 the solver's error and rounding may put a row that is on the boundary.
  double accuracy = 0;
};

/// All that prediction needs.
struct Predictor {
  Task task = Task::classification;
  KernelPointer kernel;
  /// After the map.
  Matrix support_vectors;
  FeatureMap map;
  /// See `class_pairs`. The later class of a pair is the positive one.
  std::vector<ClassPair> pairs;
  /// One for each pair.
  std::vector<DecisionFunction> functions;
  /// The classes, from the one that wins a tied vote to the one that loses it.
  std::vector<Index> tie_order;
};

}  // namespace softmargin
