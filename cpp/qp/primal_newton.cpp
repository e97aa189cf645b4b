#include "qp/primal_newton.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"

namespace softmargin::qp {

// The figures were found by measurement.

/// After coordinate ascent σ starts higher, since the first rounds would only repeat what has been done.
PrimalNewton::PrimalNewton(LinearIterate& iterate)
    : iterate_(iterate),
      program_(iterate.program),
      sigma_(std::max(1 / iterate.violation, iterate.passes > 0 ? 15 / iterate.rule.gradient_scale() : 0)),
      point_(iterate.sums),
      flags_(program_.size()),
      hessian_(length(point_)) {}

Job<> PrimalNewton::run() {
  constexpr int kMostRounds = 30;
  const double most_passes = iterate_.passes + 1000;
  // The steps grow in number with σ, so the method hands over as soon as one working set can hold the rest.
  const Index few = 200 + iterate_.rows.cols() * 3 / 2;
  const bool samples = iterate_.passes == 0 && keep_sample();
  for (int round = 0; round < kMostRounds && iterate_.passes < most_passes && !iterate_.budget.stopped(); ++round) {
    co_await minimise();
    iterate_.follow_multipliers(point_, 1);
    if (co_await iterate_.end_round(point_, few, samples && round == 1) && is_finishing_) break;
    is_finishing_ |= iterate_.violators <= 3 * few;
    sigma_ = std::clamp(1 / iterate_.violation, 3 * sigma_, 30 * sigma_);
  }
}

/// The first two rounds only bring w near its optimum, which a sample does too if it has many rows for each column. A
/// row counts by its weight, since a sample would misjudge a few heavy ones. Returns whether it took a sample.
bool PrimalNewton::keep_sample() {
  constexpr Index kOneIn = 16;
  double widths = 0;
  for (const Variable& variable : program_.variables) widths += variable.width();
  const Index variables_per_row = program_.size() / length(program_.rows);
  if (widths / program_.widest_box() / variables_per_row < kOneIn * (2000 + 20.0 * iterate_.rows.cols())) return false;
  iterate_.active =
      indices_where(program_.size(), [&](Index n) { return Random(program_.row_of(n)).next() % kOneIn == 0; });
  return true;
}

/// Takes Newton steps until what is left to gain is small beside the move from β₀.
Job<> PrimalNewton::minimise() {
  constexpr int kMostSteps = 100;
  constexpr double kMostDamping = 1e7;  // Only rounding keeps the steps short for so long.
  Budget& budget = iterate_.budget;
  const Index size = length(point_);
  step_ = 0;
  for (int steps = 0; steps < kMostSteps && !budget.stopped(); ++steps) {
    free_count_ = 0;
    squared_move_ = 0;
    co_await iterate_.for_active<&PrimalNewton::update_beta>(this);
    co_await iterate_.for_active<&PrimalNewton::update_hessian>(this);
    for (Index j = 0; j < size && !budget.stopped(); ++j) {
      hessian_.factorise_row(j, sigma_ / damping_ * free_count_ / std::max(sample_size_, 1));
      co_await budget.spend(0.15 * square(j));
    }
    std::vector<double> descent = iterate_.sums;
    hessian_.head(point_, size).add_to(descent, -1);
    std::vector<double> solution = descent;
    hessian_.solve_lower(solution);
    hessian_.solve_upper(solution);
    const Row direction = hessian_.head(solution, size);
    const double decrement = direction.dot(descent);
    if (!(decrement > (is_finishing_ ? 1e-9 : 1e-2) * squared_move_) || budget.stopped()) break;

    co_await iterate_.find_slopes(solution);
    co_await budget.spend(search_line(decrement, direction.dot(solution)));
    // So long a step shows that the active variables cannot balance the others, as when a row of those is very large.
    if (step_ > 10 && length(iterate_.active) < program_.size()) {
      co_await iterate_.activate_all(point_);
      step_ = 0;
      continue;
    }
    direction.add_to(point_, step_);
    // The Hessian knows nothing of a column that no free variable has. A step along it meets a bend at once, and then
    // it is very short. As in the method of Levenberg and Marquardt, a multiple of I holds such columns back.
    damping_ = std::max(damping_ * std::clamp(0.1 / (step_ * damping_), 0.25, 3.0), 1.0);
    oversampling_ = std::max(oversampling_, damping_);
    if (damping_ > kMostDamping) break;
  }
}

/// The derivative along the line is piecewise linear, so Newton's method within a bracket finds its zero. Returns
/// the work.
double PrimalNewton::search_line(double decrement, double squared_length) {
  constexpr int kMostTrials = 60;
  double low = 0;
  double high = kInfinity;
  step_ = 1 / damping_;
  int trials = 0;
  for (bool is_near = false; !is_near && trials < kMostTrials; ++trials) {
    const auto [first, second] = derivatives();
    const double derivative = first + step_ * squared_length - decrement;
    (derivative < 0 ? low : high) = step_;
    const double next = step_ - derivative / (second + squared_length);
    // A sharp bend makes the correction small even where the zero is far.
    is_near = std::abs(next - step_) < 0.1 * step_ && std::abs(derivative) < 0.5 * decrement;
    step_ = low < next && next <= high ? next : std::min((low + high) / 2, 4 * step_);
  }
  return 5.0 * trials * length(iterate_.active);
}

/// Follows the step of w, with the residuals and with β.
[[gnu::flatten]] double PrimalNewton::update_beta(RowList some) {
  for (const Index n : some) {
    const Variable& variable = program_.variables[n];
    LinearIterate::Term& term = iterate_.terms[n];
    if (step_ == 0) term.centre = term.beta;
    term.residual -= step_ * term.slope;
    const double rate = sigma_ * variable.width();
    const double beta = clip(term.centre + rate * term.residual, variable);
    if (beta != term.beta) iterate_.set_beta(n, beta);
    flags_[n].is_free = (beta > variable.lower) & (beta < variable.upper);
    free_count_ += flags_[n].is_free;
    squared_move_ += square(beta - term.centre) / (rate + 1e-300);  // An empty box adds 0, and not NaN.
  }
  return 0;
}

/// The Hessian is I + σ Σ C x xᵀ over the free variables. Where that is dear, those with the least hashes stand for
/// all, so that few come and go from one step to the next.
[[gnu::flatten]] double PrimalNewton::update_hessian(RowList some) {
  const Matrix& rows = iterate_.rows;
  const double cost = square(rows.mean_row_size());
  const double largest_hash =
      0x1p32 * oversampling_ * (500 + 5 * rows.cols() + 100.0 * program_.size() / cost) / free_count_;
  Index changes = 0;
  for (const Index n : some) {
    const bool belongs = flags_[n].is_free & (n * 0x9e3779b1U < largest_hash);
    if (belongs == std::exchange(flags_[n].is_in_hessian, belongs)) continue;
    const Variable& variable = program_.variables[n];
    const Index sign = belongs ? 1 : -1;
    hessian_.add(rows.row(program_.row_of(n)), rows.cols() + variable.constraint, iterate_.constant,
                 sign * variable.width());
    sample_size_ += sign;
    changes += 1;
  }
  return 0.2 * cost * changes;
}

/// What the variables add to the first derivative of φ over this step along the direction, and to its second.
[[gnu::flatten]] std::pair<double, double> PrimalNewton::derivatives() const {
  double first = 0;
  double second = 0;
  for (const Index n : iterate_.active) {
    const Variable& variable = program_.variables[n];
    const LinearIterate::Term& term = iterate_.terms[n];
    const double rate = sigma_ * variable.width();
    const double unclipped = term.centre + rate * (term.residual - step_ * term.slope);
    const double beta = clip(unclipped, variable);
    first += (term.beta - beta) * term.slope;
    second += (beta == unclipped) * rate * square(term.slope);
  }
  return {first, second};
}

}  // namespace softmargin::qp
