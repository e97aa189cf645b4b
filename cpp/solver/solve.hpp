#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/ascent.hpp"
#include "solver/certificate.hpp"

namespace softmargin {

/// Whether to go on from the tolerance to working precision.
enum class Polish : std::uint8_t { never, if_cheap, always };

struct SolverOptions {
  double tolerance = 1e-3;
  Polish polish = Polish::always;
  std::int64_t max_iterations = 10'000'000;
  /// A guess at α, or nothing. Only a convex problem uses it, since another's answer would depend on it.
  std::span<const double> start;
  /// For the hard margin: see `ConflictFinder`.
  const Matrix* exact_rows = nullptr;
};

struct Answer {
  Solution solution;
  /// If there are any, these rows prove that the hard margin has no solution.
  std::vector<Index> conflict;
};

/// Solves a dual that stands at β = 0.
Task<Answer> solve(Dual dual, SolverOptions options, Progress& progress, Budget& budget);

}  // namespace softmargin
