#include "solver/active_set.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "solver/line.hpp"
#include "solver/survey.hpp"

namespace softmargin {

namespace {

class ActiveSet {
 public:
  ActiveSet(Subproblem& subproblem, Quota quota, ConflictFinder* conflicts, Budget& budget)
      : sub_(subproblem),
        quota_(quota),
        conflicts_(conflicts),
        budget_(budget),
        basis_(subproblem),
        is_set_aside_(subproblem.size()) {}

  Task<Round> run(Spectator* spectator) {
    co_await gather_basis();
    Index pass = 0;
    for (; pass < quota_.steps && !budget_.stopped() && !has_conflict(); ++pass) {
      if (basis_.size() == 0 && !restart_basis()) break;
      const Index steps_before = round_.steps;
      const Index violator = needs_levelling_ ? kNone : choose_violator();
      if (violator != kNone) {
        co_await enter(violator);
      } else if (needs_levelling_ || !freshly_levelled_) {
        level();
      } else {
        break;
      }
      co_await pay(Line::cost(basis_.size(), sub_.size()));
      if (spectator != nullptr && round_.steps > steps_before) co_await spectator->follow(sub_, budget_);
    }
    round_.ran_out_of_steps = pass == quota_.steps;
    round_.blocked = !round_.ran_out_of_steps && Survey(sub_).violation() > 2 * quota_.violation;
    co_return round_;
  }

 private:
  static constexpr Index kNone = -1;

  Budget::Payment pay(double work) {
    round_.work += work;
    return budget_.spend(work);
  }

  /// A variable that is nearly dependent stays outside, and may enter later by a measured step.
  Task<> gather_basis() {
    for (const Index a : sub_.free_by_magnitude()) {
      if (budget_.stopped()) break;
      basis_.add_if_independent(a, Basis::kClearlyIndependent);
      co_await pay(Basis::solve_cost(basis_.size()));
    }
  }

  /// With no free variable in the basis, the one that most wants to rise stands for the bias.
  bool restart_basis() {
    Index best = kNone;
    for (Index a = 0; a < sub_.size(); ++a) {
      if (!may_enter(a) || !sub_.variables[a].can_rise()) continue;
      if (best == kNone || sub_.gradient[a] > sub_.gradient[best]) best = a;
    }
    if (best == kNone) return false;
    basis_.add(best, {}, 0);
    return true;
  }

  [[nodiscard]] bool has_conflict() const { return conflicts_ != nullptr && conflicts_->has_found(); }
  [[nodiscard]] bool may_enter(Index a) const { return !is_set_aside_[a] && !basis_.contains(a); }

  [[nodiscard]] double excess(Index a) const { return sub_.gradient[a] - sub_.gradient[basis_.origin()]; }

  [[nodiscard]] Index worst_violator() const {
    Index worst = kNone;
    double bar = quota_.violation / 2;
    const double level = sub_.gradient[basis_.origin()];
    for (Index a = 0; a < sub_.size(); ++a) {
      const double pull = sub_.gradient[a] - level;
      if (std::abs(pull) > bar && sub_.variables[a].room(pull) > 0 && may_enter(a)) {
        worst = a;
        bar = std::abs(pull);
      }
    }
    return worst;
  }

  /// One that has begun to move goes on until it joins the basis or meets a bound.
  [[nodiscard]] Index choose_violator() const {
    const bool goes_on = mover_ != kNone && may_enter(mover_) && sub_.variables[mover_].is_free() &&
                         std::abs(excess(mover_)) > quota_.violation / 2;
    return goes_on ? mover_ : worst_violator();
  }

  void level() {
    Eigen::VectorXd excesses(basis_.size() - 1);
    for (Index k = 1; k < basis_.size(); ++k) excesses[k - 1] = excess(basis_.members()[k]);
    Line line(sub_, basis_.lowering(excesses));
    const bool gains = line.slope() > 0 && !line.is_ruinous();
    if (gains) {
      follow(line);
      basis_.remove_those_at_bounds();
    }
    needs_levelling_ = gains && line.ends_at_bound();
    freshly_levelled_ = !needs_levelling_;
  }

  Task<> enter(Index violator) {
    mover_ = violator;
    const Eigen::VectorXd projection = basis_.project(violator);
    Line line(sub_, basis_.entering(violator, projection, std::copysign(1.0, excess(violator))));
    const bool basis_has_drifted = line.slope() < std::abs(excess(violator)) / 2;
    if (basis_has_drifted && !freshly_levelled_) {
      needs_levelling_ = true;
    } else if (basis_has_drifted || line.is_ruinous() || (line.is_flat() && !line.ends_at_bound())) {
      if (conflicts_ != nullptr)
        co_await conflicts_->examine(sub_, line.direction(), !std::exchange(has_suspected_, true), budget_);
      set_aside_heaviest(line.direction());
    } else {
      follow(line);
      if (!line.ends_at_bound()) basis_.add(violator, projection, line.curvature());
      basis_.remove_those_at_bounds();
      freshly_levelled_ = false;
    }
  }

  void follow(Line& line) {
    round_.gain += line.follow();
    round_.steps += 1;
  }

  /// These variables are dependent as far as rounding can tell, so one must stay as it is. The violation that is left
  /// to it is the slope over its weight, and so is least for the heaviest.
  void set_aside_heaviest(const Direction& direction) {
    Index heaviest = basis_.size();
    double bar = 2;
    for (Index k = 0; k < basis_.size(); ++k) {
      if (std::abs(direction.weights[k]) > bar) {
        heaviest = k;
        bar = std::abs(direction.weights[k]);
      }
    }
    is_set_aside_[direction.variables[heaviest]] = 1;
    if (heaviest < basis_.size()) basis_.remove(heaviest);
  }

  Subproblem& sub_;
  Quota quota_;
  ConflictFinder* conflicts_;
  Budget& budget_;
  Basis basis_;
  std::vector<std::uint8_t> is_set_aside_;
  Round round_;
  Index mover_ = kNone;
  bool has_suspected_ = false;
  bool needs_levelling_ = true;
  bool freshly_levelled_ = false;
};

}  // namespace

Task<Round> run_active_set(Subproblem& subproblem, Quota quota, ConflictFinder* conflicts, Spectator* spectator,
                           Budget& budget) {
  ActiveSet method(subproblem, quota, conflicts, budget);
  co_return co_await method.run(spectator);
}

double active_set_cost(Index size, Index free_count, double dimension) {
  const double rank = std::min<double>(free_count, dimension + 1);
  const double steps = 10 + (free_count - rank) + 0.2 * rank;
  return (free_count - rank * 2 / 3) * Basis::solve_cost(rank) + steps * Line::cost(rank, size);
}

}  // namespace softmargin
