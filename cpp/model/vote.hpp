#pragma once

#include <span>
#include <vector>

#include "model/classifier.hpp"

namespace softmargin {

/// The class that wins the most pairs.
Index winner(const Classifier& classifier, std::span<const double> decisions);

/// The probabilities of the classes that agree best with those of the pairs. They sum to 1.
std::vector<double> probabilities(const Classifier& classifier, std::span<const double> decisions);

}  // namespace softmargin
