#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "qp/subproblem.hpp"

namespace softmargin::qp {

enum class Method : std::uint8_t { smo, active_set };

/// Shares the work between the two methods. SMO is far quicker on a well-conditioned program, and hopeless on another,
/// and nothing tells which this is beforehand. So the active-set method gets a round whenever SMO has worked for as
/// long as that round would take, and goes on while it gains faster. Neither can waste much more than the other needs.
class MethodSelector {
 public:
  [[nodiscard]] Method choose(double active_set_cost) const {
    const bool turn_has_come = smo_work_ >= std::max((is_smo_slow_ ? 1 : 3) * active_set_cost, last_active_set_work_);
    return prefers_active_set_ || turn_has_come ? Method::active_set : Method::smo;
  }

  /// SMO is slow where the kernel is nearly singular, and there a basis is small and cheap.
  [[nodiscard]] bool is_smo_slow() const { return is_smo_slow_; }

  /// From a run of SMO that this did not see.
  void note_slow_smo() { is_smo_slow_ = true; }

  /// For one round, after which the two compete as usual.
  void try_active_set() {
    if (!std::exchange(prefers_active_set_, true)) smo_rate_ = kInfinity;
  }

  /// For as long as it gains anything.
  void prefer_active_set() {
    prefers_active_set_ = true;
    smo_rate_ = 0;
  }

  /// Near the optimum a slow SMO still gains fast at first, but it frees variables that the active-set method must then
  /// return to their bounds one by one. So a solve that `is_finishing` stays with that method.
  void record(Method method, const RoundSummary& round, bool is_finishing) {
    const double rate = round.gain / round.work;
    if (method == Method::smo) {
      smo_work_ += round.work;
      smo_rate_ = rate;
      is_smo_slow_ = round.ran_out_of_steps;
      prefers_active_set_ = round.is_blocked;
    } else {
      smo_work_ = 0;
      last_active_set_work_ = round.work;
      prefers_active_set_ = rate > smo_rate_ || (is_finishing && is_smo_slow_ && !round.is_blocked);
    }
  }

 private:
  double smo_work_ = 0;
  double smo_rate_ = 0;
  double last_active_set_work_ = 0;
  bool is_smo_slow_ = false;
  bool prefers_active_set_ = false;
};

}  // namespace softmargin::qp
