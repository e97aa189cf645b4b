#pragma once

#include <cstdint>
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
  /// For the hard margin: see `ConflictFinder`.
  const Matrix* exact_rows = nullptr;
  /// If there is one, it is shown the start and the first climb. The rest only clears away rounding.
  Spectator* spectator = nullptr;
};

struct Verdict {
  Status status = Status::optimal;
  /// If there are any, these rows prove that the hard margin has no solution.
  std::vector<Index> conflict;
};

/// Solves a dual, from the feasible point where it stands.
Task<Verdict> solve(Dual& dual, SolverOptions options, Progress& progress, Budget& budget);

}  // namespace softmargin
