#include "qp/start.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/precise_sum.hpp"
#include "base/random.hpp"

namespace softmargin::qp {

namespace {

/// Where the boxes have shrunk, or they and the totals have grown, the whole guess is scaled, which keeps its shape.
/// Clipping alone would not.
[[gnu::flatten]] void clip_into_boxes(Program& program, std::span<const double> guess) {
  double largest_beta = 0;
  double largest_bound = 0;
  double beta_sum = 0;
  for (Index n = 0; n < program.size(); ++n) {
    Variable& variable = program.variables[n];
    const bool is_usable = guess[n] != 0 && std::isfinite(guess[n]) && guess[n] * variable.bound(guess[n]) > 0;
    variable.beta = is_usable ? guess[n] : 0;
    largest_beta = std::max(largest_beta, std::abs(variable.beta));
    const double far_bound = std::max(variable.upper, -variable.lower);
    largest_bound = std::max(largest_bound, far_bound);
    beta_sum += std::abs(variable.beta);
  }
  double total_sum = 0;
  for (const double total : program.totals) total_sum += std::abs(total);
  const double factor =
      largest_beta == 0 ? 1 : std::min(largest_bound / largest_beta, std::max(total_sum / beta_sum, 1.0));
  for (Variable& variable : program.variables) variable.set_clipped(variable.beta * factor);
}

/// The order in which variables should move in the direction of `sign`: by their gradients, if the program has been
/// solved before. Otherwise it is a shuffle of the rows, in which the variables of one row can cancel.
std::vector<Index> order_of_moving(const Program& program, double sign) {
  std::vector<double> keys(program.size());
  for (Index n = 0; n < program.size(); ++n) {
    keys[n] = program.path_length > 0 ? -sign * program.gradient(n)
                                      : static_cast<double>(Random(program.variables[n].position).next());
  }
  return sorted_by(indices_below(program.size()), keys);
}

/// Moves a variable against the excess of its sum. Returns whether only rounding is left of that.
bool take_excess(Variable& variable, double sign, bool only_towards_zero, PreciseSum& excess) {
  const double wanted = -sign * excess.value();
  if (wanted <= 0) return true;
  const double allowed = std::min(variable.room(sign), only_towards_zero ? -sign * variable.beta : kInfinity);
  if (allowed <= 0) return false;
  excess.add(-variable.beta);
  variable.move(sign * std::min(allowed, wanted));
  excess.add(variable.beta);
  return wanted <= allowed;
}

/// Takes the excess of a sum from the free variables, since the others are likely to stay at their bounds, and then
/// from any. Those that move towards 0 go first.
void meet_total(Program& program, Index constraint) {
  PreciseSum excess;
  excess.add(-program.totals[constraint]);
  for (const Variable& variable : program.variables) {
    if (variable.beta != 0 && variable.constraint == constraint) excess.add(variable.beta);
  }
  const double sign = -std::copysign(1.0, excess.value());
  for (int pass = 0; pass < 4 && sign * excess.value() < 0; ++pass) {
    const bool only_free = pass < 2;
    const bool only_towards_zero = pass % 2 == 0;
    for (const Index n : pass < 3 ? indices_below(program.size()) : order_of_moving(program, sign)) {
      Variable& variable = program.variables[n];
      if (variable.constraint != constraint || (only_free && !variable.is_free())) continue;
      if (take_excess(variable, sign, only_towards_zero, excess)) return;
    }
  }
}

/// Whether most variables that are not 0 meet their bounds at this multiple of β, as they do when it undoes a change
/// of all the bounds.
bool bounds_most(const Program& program, double multiple) {
  Index lead = 0;
  for (Variable variable : program.variables) {
    if (variable.beta == 0) continue;
    variable.set_clipped(multiple * variable.beta);
    lead += variable.is_free() ? -1 : 1;
  }
  return lead > 0;
}

/// The multiple of β to start from. Along the ray the objective is a parabola, which is back at 0 at twice its maximum.
/// Scaling costs no kernel values, but each variable that it leaves off its bound will cost a column. So bounds count
/// for more than the maximum, as long as the point is no worse than β = 0.
double best_multiple(const Program& program) {
  double linear = 0;
  double quadratic = 0;
  double most = kInfinity;
  for (const Variable& variable : program.variables) {
    if (variable.beta == 0) continue;
    linear += variable.beta * variable.linear;
    quadratic += variable.beta * program.k_beta[variable.position];
    most = std::min(most, variable.bound(variable.beta) / variable.beta);
  }
  const double best = quadratic > 0 ? linear / quadratic : 1;
  if (linear < 0 || !std::isfinite(quadratic) || !std::isfinite(std::min(best, most))) return 0;
  if (most <= 2 * best && bounds_most(program, most)) return most;
  return best >= 0.5 && best < 1 ? 1 : std::min(best, most);
}

}  // namespace

Job<> start_from(Program& program, std::vector<double> guess, Budget& budget) {
  if (guess.empty() || !program.gram->kernel().properties.is_positive_semidefinite) {
    guess.assign(program.size(), 0);
    for (Variable& variable : program.variables) variable.beta = 0;
    std::ranges::fill(program.k_beta, 0);
    program.path_length = 0;
  }

  // The start is worked out in the variables themselves. They then go back, so that Kβ can follow them there.
  std::vector<double> betas = program.betas();
  clip_into_boxes(program, guess);
  for (Index c = 0; c < length(program.totals); ++c) meet_total(program, c);
  program.swap_betas(betas);
  co_await program.apply(program.changes_to(betas), budget);
  if (!program.is_zero_feasible()) co_return;

  const double multiple = best_multiple(program);
  if (multiple != 1) {
    program.scale(multiple);
  } else if (program.gram->sums_precisely()) {
    co_return;  // Its gradients are right however much cancels in them, as it must where columns are wide.
  }
  // A start so far out that rounding hides the gradients would only mislead.
  if (!(kEpsilon * program.largest_magnitude() * program.path_length <= 1e-4 * program.gradient_scale()))
    program.scale(0);
}

Job<> restore_feasibility(Program& program, Budget& budget) { return start_from(program, program.betas(), budget); }

}  // namespace softmargin::qp
