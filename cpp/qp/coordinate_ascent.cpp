#include "qp/coordinate_ascent.hpp"

#include <algorithm>
#include <utility>

namespace softmargin::qp {

Job<bool> CoordinateAscent::run(double most_passes) {
  // The last violators are a few rows that are nearly equal, which SMO settles at once. But many rounds show an
  // ill-conditioned kernel, and there SMO would disturb the others. So it would on dominant columns, where only the
  // active-set method can take over, and cheaply only with few variables.
  constexpr int kFewRounds = 40;
  constexpr Index kFewVariables = 200;
  constexpr Index kFewViolators = 30;
  for (int round = 0; iterate_.passes < most_passes && !iterate_.budget.stopped(); ++round) {
    co_await iterate_.budget.spend(extrapolate());
    momentum_ = round / (round + 10.0);
    random_.shuffle(iterate_.active);
    co_await iterate_.for_active<&CoordinateAscent::sweep>(this);
    const bool may_leave_some =
        iterate_.dominant.count() > 0 ? length(iterate_.active) < kFewVariables : round < kFewRounds;
    const Index few = may_leave_some ? kFewViolators : 0;
    if (co_await iterate_.end_round(iterate_.sums, few, iterate_.passes >= most_passes)) co_return true;
  }
  co_return false;
}

/// The sums have been extrapolated already, and each β catches up here.
[[gnu::flatten]] double CoordinateAscent::sweep(RowList some) {
  const Program& program = iterate_.program;
  const Matrix& rows = iterate_.rows;
  for (const Index n : some) {
    const Variable& variable = program.variables[n];
    LinearIterate::Term& term = iterate_.terms[n];
    const double last = term.beta;
    term.beta += step_ * (term.centre - last);

    term.residual = variable.linear - rows.row(program.rows[variable.position]).dot(iterate_.sums) -
                    iterate_.constant * iterate_.sums[rows.cols() + variable.constraint];
    const double curvature = square(variable.magnitude) + square(iterate_.constant);
    const double beta = clip(term.beta + term.residual / curvature, variable);
    if (beta != term.beta) iterate_.set_beta(n, beta);

    // The sums repeat the whole of their move, so only what a bound cuts off needs the row again.
    const double ahead = beta + momentum_ * (beta - last);
    term.centre = clip(ahead, variable);
    if (term.centre != ahead) iterate_.add_row(n, term.centre - ahead, move_);
    linear_gain_ += variable.linear * (term.centre - beta);
  }
  return 200.0 * length(some);  // The rows come in no order, so the processor's cache seldom has them.
}

/// Where far more variables move than there are columns, the cuts at their bounds would build up and diverge. So the
/// step ends where the objective, a parabola along it, is back at its present value. Returns the work.
[[gnu::flatten]] double CoordinateAscent::extrapolate() {
  std::vector<double>& sums = iterate_.sums;
  double slope = std::exchange(linear_gain_, 0);
  double curvature = 0;
  for (Index j = 0; j < length(sums); ++j) {
    move_[j] += momentum_ * (sums[j] - last_sums_[j]);
    slope -= move_[j] * sums[j];
    curvature += square(move_[j]);
  }
  step_ = slope > 0 ? std::min(2 * slope / curvature, 1.0) : 0;
  // b would oscillate if b₀ followed it all the way, or had momentum.
  iterate_.follow_multipliers(sums, 0.5);
  last_sums_ = sums;
  for (Index j = 0; j < length(sums); ++j) sums[j] += step_ * std::exchange(move_[j], 0);
  // With few active rows among very many columns, this is most of a round, and must count towards their limit.
  iterate_.passes += 0.2 * length(sums) / (length(iterate_.program.rows) * iterate_.rows.mean_row_size());
  return 2.0 * length(sums);
}

}  // namespace softmargin::qp
