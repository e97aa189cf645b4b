#pragma once

#include <functional>
#include <span>

#include "model/classifier.hpp"

namespace softmargin {

/// Takes the decision values of one row, one for each class pair.
using DecisionSink = std::function<void(Index row, std::span<const double> decisions)>;

/// Hands each row's decision values to `sink`, in order. Sparse rows may be narrower or wider than the model's.
void decide(const Classifier& classifier, Matrix rows, const DecisionSink& sink);

}  // namespace softmargin
