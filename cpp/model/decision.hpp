#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "model/classifier.hpp"

namespace softmargin {

/// Takes the decision values of one row, one for each class pair.
using DecisionSink = std::function<void(Index row, std::span<const double> decisions)>;

/// Whether no kernel value has overflowed on the way.
inline bool are_finite(std::span<const double> decisions) {
  return std::ranges::all_of(decisions, [](double decision) { return std::isfinite(decision); });
}

/// Hands each mapped row's decision values to `sink`, in order.
void decide(const Classifier& classifier, const Matrix& rows, const DecisionSink& sink);

}  // namespace softmargin
