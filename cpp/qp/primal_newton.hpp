#pragma once

#include <utility>
#include <vector>

#include "qp/linear_iterate.hpp"
#include "qp/outer_products.hpp"

namespace softmargin::qp {

/// The augmented Lagrangian method makes the primal smooth, and Newton's method minimises it (Yan and Li, 2020):
///
///     φ(w) = ½‖w‖² + Σ max over the box of  β (p − w·x) − (β − β₀)² / 2σC,
///
/// where C is the width of that box, so that a heavy row acts as so many light ones. The maximum is at
/// β = clip(β₀ + σC (p − w·x)). After each minimisation, β₀ becomes β and σ grows. A term's centre is its β₀.
class PrimalNewton {
 public:
  /// Refers to the iterate.
  explicit PrimalNewton(LinearIterate& iterate);

  Job<> run();

 private:
  struct Flags {
    bool is_free = false;
    bool is_in_hessian = false;
  };

  bool keep_sample();
  Job<> minimise();
  double search_line(double decrement, double squared_length);
  double update_beta(RowList some);
  double update_hessian(RowList some);
  [[nodiscard]] std::pair<double, double> derivatives() const;

  LinearIterate& iterate_;
  const Program& program_;
  double sigma_;
  /// The method has a w of its own, which meets the iterate's sums at each minimum.
  std::vector<double> point_;
  double step_ = 0;
  /// The multiple of I in the Hessian.
  double damping_ = 1;
  /// Short steps may also show that the sample misses a few large rows, so it grows by the largest damping so far.
  double oversampling_ = 1;
  /// The last minimisations are accurate, since only β is handed over, and σ magnifies in it any error of w.
  bool is_finishing_ = false;
  std::vector<Flags> flags_;
  OuterProducts hessian_;
  Index sample_size_ = 0;
  Index free_count_ = 0;
  /// Σ (β − β₀)² / σC
  double squared_move_ = 0;
};

}  // namespace softmargin::qp
