#pragma once

#include <vector>

#include "base/random.hpp"
#include "qp/linear_iterate.hpp"

namespace softmargin::qp {

/// Takes each variable in turn to its maximum, in random order (Hsieh and others, 2008).
///
/// Alone, that needs sweeps in proportion to C‖x‖². So between two sweeps β goes on along its last move, as in
/// Nesterov's accelerated method, and they grow only as the root. A term's centre is where that would take it.
class CoordinateAscent {
 public:
  /// Refers to the iterate.
  explicit CoordinateAscent(LinearIterate& iterate)
      : iterate_(iterate), last_sums_(iterate.sums), move_(iterate.sums.size()) {}

  /// Returns whether it came near the optimum within so many passes.
  Job<bool> run(double most_passes);

 private:
  double sweep(RowList some);
  double extrapolate();

  LinearIterate& iterate_;
  Random random_{0};
  /// The part of a move that is repeated.
  double momentum_ = 0;
  /// As the sweep before left them.
  std::vector<double> last_sums_;
  /// What the sums and pᵀβ gain on the way to the centres, and the part of that way that is taken.
  std::vector<double> move_;
  double linear_gain_ = 0;
  double step_ = 0;
};

}  // namespace softmargin::qp
