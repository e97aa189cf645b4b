#pragma once

#include <span>
#include <vector>

#include "model/classifier.hpp"

namespace softmargin {

struct ClassPair {
  Index negative;
  Index positive;
};

/// (0, 1), (0, 2) … (1, 2) …
std::vector<ClassPair> class_pairs(Index class_count);

/// Calls `visit(negative class, positive class, number of the pair)`.
template <class Visit>
void for_each_pair(Index class_count, Visit visit) {
  Index pair = 0;
  for (Index negative = 0; negative < class_count; ++negative) {
    for (Index positive = negative + 1; positive < class_count; ++positive) visit(negative, positive, pair++);
  }
}

/// The class that wins the most pairs.
Index winner(RowList tie_order, std::span<const double> decisions);

/// The probabilities of the classes that agree best with those of the pairs. They sum to 1.
std::vector<double> probabilities(const Classifier& classifier, std::span<const double> decisions);

}  // namespace softmargin
