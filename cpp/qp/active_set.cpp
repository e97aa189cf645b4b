#include "qp/active_set.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "qp/line_search.hpp"

namespace softmargin::qp {

namespace {

class ActiveSet {
 public:
  ActiveSet(Subproblem& subproblem, RoundLimits limits, UnboundednessProver* prover, Budget& budget)
      : sub_(subproblem),
        limits_(limits),
        prover_(prover),
        budget_(budget),
        basis_(subproblem),
        is_held_(subproblem.size()) {}

  Job<RoundSummary> run(const StepCallback& on_step) {
    // A variable that is nearly dependent stays outside, and may enter later by a measured step.
    round_.work = co_await basis_.add_free_variables(budget_);
    if (prover_ != nullptr) co_await prover_->examine_surplus(sub_, basis_.rank(), budget_);
    Index pass = 0;
    for (; pass < limits_.steps && !budget_.stopped() && !is_unbounded(); ++pass) {
      if (!provide_origins()) break;
      const Index steps_before = round_.steps;
      const Index violator = needs_newton_step_ ? kNone : choose_violator();
      if (violator != kNone) {
        co_await enter(violator);
      } else if (needs_newton_step_ || !last_step_was_newton_) {
        take_newton_step();
      } else {
        break;
      }
      co_await spend(LineSearch::cost(basis_.rank() + 1, sub_.size()));
      if (on_step && round_.steps > steps_before) co_await on_step(sub_);
    }
    round_.ran_out_of_steps = pass == limits_.steps;
    round_.is_blocked = !round_.ran_out_of_steps && sub_.violation() > 2 * limits_.violation;
    co_return round_;
  }

 private:
  static constexpr Index kNone = Basis::kNone;

  Budget::Payment spend(double work) {
    round_.work += work;
    return budget_.spend(work);
  }

  /// In a constraint with no free member, the largest gradient that can rise stands for the multiplier. Returns whether
  /// any constraint has an origin.
  bool provide_origins() {
    for (Index c = 0; c < sub_.constraint_count; ++c) {
      if (basis_.origin(c) != kNone) continue;
      Index best = kNone;
      for (Index a = 0; a < sub_.size(); ++a) {
        if (sub_.variables[a].constraint != c || !may_enter(a) || !sub_.variables[a].can_rise()) continue;
        if (best == kNone || sub_.gradient[a] > sub_.gradient[best]) best = a;
      }
      if (best != kNone) basis_.add_origin(best);
    }
    return basis_.origin(0) != kNone || basis_.origin(1) != kNone;
  }

  [[nodiscard]] bool is_unbounded() const { return prover_ != nullptr && prover_->proof().has_value(); }
  [[nodiscard]] bool may_enter(Index a) const { return !is_held_[a] && !basis_.contains(a); }

  /// The gradient less its origin's, or 0 if there is no origin.
  [[nodiscard]] double reduced_gradient(Index a) const {
    const Index origin = basis_.origin_of(a);
    return origin == kNone ? 0 : sub_.gradient[a] - sub_.gradient[origin];
  }

  [[nodiscard, gnu::flatten, gnu::noinline]] Index worst_violator() const {
    Index worst = kNone;
    double largest = limits_.violation / 2;
    for (Index a = 0; a < sub_.size(); ++a) {
      const double gradient = reduced_gradient(a);
      if (std::abs(gradient) > largest && sub_.variables[a].room(gradient) > 0 && may_enter(a)) {
        worst = a;
        largest = std::abs(gradient);
      }
    }
    return worst;
  }

  /// One that has begun to move goes on until it joins the basis or meets a bound.
  [[nodiscard]] Index choose_violator() const {
    const bool goes_on = entering_ != kNone && may_enter(entering_) && sub_.variables[entering_].is_free() &&
                         std::abs(reduced_gradient(entering_)) > limits_.violation / 2;
    return goes_on ? entering_ : worst_violator();
  }

  void take_newton_step() {
    Eigen::VectorXd gradients(basis_.rank());
    for (Index k = 0; k < basis_.rank(); ++k) gradients[k] = reduced_gradient(basis_.others()[k]);
    LineSearch line(sub_, basis_.lowering(gradients));
    const bool gains = line.slope() > 0 && !line.is_too_inexact();
    if (gains) {
      take_step(line);
      basis_.remove_those_at_bounds();
    }
    needs_newton_step_ = gains && line.ends_at_bound();
    last_step_was_newton_ = !needs_newton_step_;
  }

  Job<> enter(Index violator) {
    entering_ = violator;
    const Eigen::VectorXd projection = basis_.project(violator);
    LineSearch line(sub_, basis_.entering(violator, projection, std::copysign(1.0, reduced_gradient(violator))));
    const bool basis_has_drifted = line.slope() < std::abs(reduced_gradient(violator)) / 2;
    if (basis_has_drifted && !last_step_was_newton_) {
      needs_newton_step_ = true;
    } else if (basis_has_drifted || line.is_too_inexact() || (line.is_flat() && !line.ends_at_bound())) {
      if (prover_ != nullptr)
        co_await prover_->examine(sub_, line.direction(), !std::exchange(has_examined_, true), budget_);
      hold_heaviest(line.direction());
    } else {
      take_step(line);
      if (!line.ends_at_bound()) basis_.add(violator, projection, line.curvature());
      basis_.remove_those_at_bounds();
      last_step_was_newton_ = false;
    }
  }

  void take_step(LineSearch& line) {
    round_.gain += line.take_step();
    round_.steps += 1;
  }

  /// These variables are dependent as far as rounding can tell, so one must stay as it is. The violation that is left
  /// to it is the slope over its weight, and so is least for the heaviest.
  void hold_heaviest(const Direction& direction) {
    Index heaviest = direction.variables.back();
    double largest = 2;
    for (Index k = 0; k < length(direction.variables); ++k) {
      if (std::abs(direction.weights[k]) > largest) {
        heaviest = direction.variables[k];
        largest = std::abs(direction.weights[k]);
      }
    }
    is_held_[heaviest] = 1;
    if (basis_.contains(heaviest)) basis_.remove(heaviest);
  }

  Subproblem& sub_;
  RoundLimits limits_;
  UnboundednessProver* prover_;
  Budget& budget_;
  Basis basis_;
  std::vector<std::uint8_t> is_held_;
  RoundSummary round_;
  Index entering_ = kNone;
  bool has_examined_ = false;
  bool needs_newton_step_ = true;
  bool last_step_was_newton_ = false;
};

}  // namespace

Job<RoundSummary> run_active_set(Subproblem& subproblem, RoundLimits limits, UnboundednessProver* prover,
                                 const StepCallback& on_step, Budget& budget) {
  ActiveSet method(subproblem, limits, prover, budget);
  co_return co_await method.run(on_step);
}

double active_set_cost(Index size, Index free_count, double dimension) {
  const double rank = std::min<double>(free_count, dimension + 1);
  const double steps = 10 + (free_count - rank) + 0.2 * rank;
  return (free_count - rank * 2 / 3) * Basis::build_cost(rank) + steps * LineSearch::cost(rank, size);
}

}  // namespace softmargin::qp
