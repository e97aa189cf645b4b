#pragma once

#include <optional>

#include "qp/options.hpp"
#include "qp/unboundedness.hpp"
#include "softmargin/types.hpp"

namespace softmargin::qp {

struct Summary {
  Status status = Status::optimal;
  /// Whether the point is optimal to working precision.
  bool exact = false;
  /// If there is one, the program has no maximum.
  std::optional<UnboundednessProof> unbounded;
};

/// Solves a program, from the feasible point where it stands. The iterations begin in single precision where that pays,
/// and end in double unless the options let them stay in single.
Job<Summary> solve(Program& program, Options options, Progress& progress, Budget& budget);

}  // namespace softmargin::qp
