#pragma once

#include <optional>
#include <vector>

#include "svm/prepared_set.hpp"

namespace softmargin {

struct FitRequest {
  ClassPair pair;
  /// A guess at β for the problem's rows in ascending order, or nothing. A classifier's may be α.
  std::vector<double> start;
};

/// The rows that have weight: how many they are, and the extremes of their decision values.
struct DecisionRange {
  Index rows = 0;
  double lowest = kInfinity;
  double highest = -kInfinity;
};

/// The fit of one class pair, or of all the rows of another task.
struct Fit {
  /// If there is one, the rest means nothing.
  std::optional<Failure> failure = std::nullopt;
  Solution solution = {};
  DecisionFunction function = {};
  /// It is empty for an iterate on the way.
  DecisionRange range = {};
};

/// A fit does not depend on which others came before it.
Job<Fit> fit(PreparedSet& set, FitRequest request, qp::Progress& progress, Budget& budget);

/// The first half of `fit`: it states the problem, and moves it to its start.
Job<std::optional<Failure>> start_fit(const PreparedSet& set, Problem& problem, std::vector<double> start,
                                      Budget& budget);

/// The second half, which an observer may watch.
Job<Fit> finish_fit(const PreparedSet& set, Problem& problem, qp::IterationObserver observer, qp::Progress& progress,
                    Budget& budget);

inline qp::Options solver_options(const Settings& settings) {
  return {settings.tolerance, settings.exact, settings.max_iterations};
}

}  // namespace softmargin
