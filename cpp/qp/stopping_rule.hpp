#pragma once

#include <algorithm>

#include "qp/kkt_state.hpp"
#include "qp/options.hpp"
#include "qp/proximal.hpp"
#include "qp/thresholds.hpp"

namespace softmargin::qp {

/// The violations at which a solve may end.
class StoppingRule {
 public:
  StoppingRule(const Options& options, const Program& start)
      : options_(options),
        scale_(start.gradient_scale()),
        ends_with_proximal_steps_(options.exact && options.refines && has_wide_columns(start)) {}

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] double gradient_scale() const { return scale_; }

  /// The size beside which a violation is small or not.
  [[nodiscard]] double unit(const KktState& kkt) const {
    return options_.is_relative_to_gap ? std::max(kkt.half_gap(), 0.0) : scale_;
  }

  /// The largest that is optimal.
  [[nodiscard]] double tolerance(const KktState& kkt) const {
    return options_.tolerance * (options_.is_relative_to_gap ? unit(kkt) : std::min(scale_, 1.0));
  }

  /// The one to aim for: the tolerance, or for an exact solve this multiple of the rounding error. That error is only
  /// a bound, so the aim is never above a negligible violation, unless proximal steps will get there with less work.
  [[nodiscard]] double target(const KktState& kkt, double roundings = 2) const {
    if (!options_.exact) return tolerance(kkt);
    const double negligible = ends_with_proximal_steps_ ? kInfinity : kExactViolation * scale_;
    return std::min({tolerance(kkt), negligible, roundings * kkt.rounding});
  }

  [[nodiscard]] bool is_optimal(const KktState& kkt) const { return kkt.violation <= tolerance(kkt); }
  [[nodiscard]] bool is_negligible(const KktState& kkt) const { return kkt.violation <= kExactViolation * unit(kkt); }

 private:
  const Options& options_;
  double scale_;
  bool ends_with_proximal_steps_;
};

}  // namespace softmargin::qp
