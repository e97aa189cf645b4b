#pragma once

#include <functional>
#include <span>

#include "model/classifier.hpp"

namespace softmargin {

/// Takes the decision values of one row, one for each class pair.
using DecisionSink = std::function<void(Index row, std::span<const double> decisions)>;

/// Hands each mapped row's decision values to `sink`, in order.
void decide(const Classifier& classifier, const Matrix& rows, const DecisionSink& sink);

}  // namespace softmargin
