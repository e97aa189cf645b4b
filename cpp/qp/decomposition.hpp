#pragma once

#include <cstdint>
#include <vector>

#include "qp/method_selector.hpp"
#include "qp/shrinking.hpp"
#include "qp/stopping_rule.hpp"
#include "qp/unboundedness.hpp"

namespace softmargin::qp {

enum class Termination : std::uint8_t {
  /// The violation met its target.
  converged,
  /// It is within the tolerance, and there are too many free variables to go on to working precision.
  too_many_free,
  /// Rounding stopped all progress, or the program is unbounded.
  stalled,
  /// The steps or the time ran out.
  interrupted,
};

/// The decomposition method (Osuna, Freund and Girosi, 1997). Each round chooses a working set, improves it as a small
/// dense program, and passes the changes on to all the other rows in one block. Blocks are what make kernel values
/// cheap.
class Decomposition {
 public:
  Decomposition(Program& program, const StoppingRule& rule, UnboundednessProver& prover, Progress& progress,
                Budget& budget)
      : shrinking_(program, budget),
        rule_(rule),
        prover_(prover),
        progress_(progress),
        budget_(budget),
        subproblem_(rule.gradient_scale()) {}

  /// It may be run again, and goes on with what it has learned of the two methods.
  Job<Termination> run(const IterationObserver& observer);

  [[nodiscard]] MethodSelector& selector() { return selector_; }

  /// Whether the free variables are few enough for the exact finish.
  [[nodiscard]] bool is_finish_in_reach(const KktState& kkt);

 private:
  [[nodiscard]] StepCallback step_callback(const IterationObserver& observer) const;
  Job<RoundSummary> run_round(Method method, const KktState& kkt, const StepCallback& on_step);
  Job<> apply_round(const KktState& kkt, RoundSummary& round);
  Job<> restore_level();
  [[nodiscard]] Method choose_method(const KktState& kkt);
  [[nodiscard]] double active_set_round_cost(const KktState& kkt);

  Shrinking shrinking_;
  const StoppingRule& rule_;
  UnboundednessProver& prover_;
  Progress& progress_;
  Budget& budget_;
  Subproblem subproblem_;
  MethodSelector selector_;
  /// The variables that the last round moved, and left free.
  std::vector<Index> last_free_;
  /// All work so far, by a measure that depends on the input alone.
  double work_ = 0;
  /// Whether the active-set method has had a round within the tolerance.
  bool is_free_count_reliable_ = false;
};

}  // namespace softmargin::qp
