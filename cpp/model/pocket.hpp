#pragma once

#include <cstdint>
#include <vector>

#include "base/job.hpp"
#include "model/settings.hpp"

namespace softmargin {

/// A linear classifier, which calls a row positive where w·x + bias > 0.
struct PocketFit {
  std::vector<double> w;
  double bias = 0;
  Index mistakes = 0;
  /// How many were made in all. Fewer than the allowance only if one left no mistake.
  Index updates = 0;
};

/// 2,000 updates, or fewer where each takes long: every one is judged on all rows.
Index pocket_allowance(const Matrix& rows);

/// The pocket algorithm, which the soft margin improves on: a perceptron learns from one of its
/// mistakes at a time, drawn at random, and the weights with the fewest are kept. It learns on standardised columns,
/// so their units and origins do not matter. The set has two classes, and equal weights.
Task<PocketFit> fit_pocket(const TrainingSet& set, std::uint32_t seed, Budget& budget);

}  // namespace softmargin
