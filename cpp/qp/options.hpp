#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "qp/program.hpp"

namespace softmargin::qp {

/// Sees every step of a solve, as the new values of some variables. It may pause the job.
using IterationObserver = std::function<Job<>(std::vector<Change> changes)>;

struct Options {
  /// The largest violation that counts as optimal. Where the gradient's scale is below 1, it is relative to that.
  double tolerance = 1e-3;
  /// Whether to go on from the tolerance to working precision, where that is in reach.
  bool exact = true;
  std::int64_t max_iterations = 10'000'000;
  /// Makes the tolerance relative to `KktState::half_gap`, for a program of two constraints that has no scale of its
  /// own.
  bool is_relative_to_gap = false;
  /// Whether a linear kernel may end with proximal steps. Those steps themselves may not.
  bool refines = true;
  /// Whether Kβ may stay in single precision at a row whose β an error bound proves to be 0.
  bool may_screen = false;
  /// Whether all of Kβ may stay in single precision, if a sample of it errs by far less than the tolerance.
  bool may_stay_single = false;
  /// Whether later solves will need the same columns in double precision. One alone gains more from symmetry.
  bool keeps_columns = false;
  /// Whether equal variables must share their β, which no decision value shows.
  bool shares = true;
  /// With infinite boxes: see `UnboundednessProver`.
  const Matrix* exact_rows = nullptr;
  /// It is not shown the last steps, which only clear away rounding.
  IterationObserver observer = nullptr;
};

/// How far a solve has come.
struct Progress {
  std::int64_t iterations = 0;
  double violation = 0;
};

}  // namespace softmargin::qp
