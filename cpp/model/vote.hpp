#pragma once

#include <span>
#include <vector>

#include "model/classifier.hpp"

namespace softmargin {

/// Calls `visit(negative class, positive class, number of the pair)`.
template <class Visit>
void for_each_pair(Index class_count, Visit visit) {
  Index pair = 0;
  for (Index negative = 0; negative < class_count; ++negative) {
    for (Index positive = negative + 1; positive < class_count; ++positive) visit(negative, positive, pair++);
  }
}

/// The class that wins the most pairs.
Index winner(const Classifier& classifier, std::span<const double> decisions);

/// The probabilities of the classes that agree best with those of the pairs. They sum to 1.
std::vector<double> probabilities(const Classifier& classifier, std::span<const double> decisions);

}  // namespace softmargin
