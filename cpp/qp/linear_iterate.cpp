#include "qp/linear_iterate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace softmargin::qp {

LinearIterate::LinearIterate(const Program& start, const DominantColumns& dominant_columns,
                             const StoppingRule& stopping_rule, Budget& work)
    : program(start),
      rows(start.gram->rows()),
      dominant(dominant_columns),
      rule(stopping_rule),
      budget(work),
      sums(start.weight_vector()),
      terms(start.size()),
      active(indices_below(start.size())),
      kkt_(start),
      offsets_(dominant.count()) {
  double squared_norm = 0;
  for (Index n = 0; n < program.size(); ++n) {
    const Variable& variable = program.variables[n];
    terms[n] = {variable.beta, variable.beta, program.gradient(n) - kkt_.constraints[variable.constraint].multiplier()};
    squared_norm += square(variable.magnitude) / program.size();
  }
  violation = kkt_.violation;
  const double curvature_of_box = rule.gradient_scale() / program.widest_box();
  condition = squared_norm / curvature_of_box;
  // A larger constant would shorten the steps of coordinate ascent, and a smaller one would leave b slow to follow.
  constant = std::sqrt(0.03 * (squared_norm + curvature_of_box));
  for (Index c = 0; c < length(program.totals); ++c) {
    sums.push_back(kkt_.constraints[c].multiplier() / constant);
    offsets_.push_back(sums.back());
  }
}

Job<> LinearIterate::for_slices(double (*step)(void*, RowList), void* method) {
  constexpr Index kSlice = 1024;
  passes += static_cast<double>(active.size()) / program.size();
  for (Index first = 0; first < length(active); first += kSlice) {
    const RowList some = slice<const Index>(active, first, kSlice);
    co_await budget.spend(step(method, some) + length(some) * (20 + 0.5 * rows.mean_row_size()));
  }
}

[[gnu::flatten]] void LinearIterate::set_beta(Index n, double beta) {
  add_row(n, beta - std::exchange(terms[n].beta, beta), sums);
}

[[gnu::flatten]] void LinearIterate::add_row(Index n, double multiple, std::span<double> weights) const {
  rows.row(program.row_of(n)).add_to(weights, multiple);
  weights[rows.cols() + program.variables[n].constraint] += constant * multiple;
}

Job<> LinearIterate::find_slopes(std::span<const double> direction) {
  direction_ = direction;
  return for_active<&LinearIterate::find_some_slopes>(this);
}

/// The variables of one row share its product.
[[gnu::flatten]] double LinearIterate::find_some_slopes(RowList some) {
  Index position = -1;
  double product = 0;
  for (const Index n : some) {
    const Variable& variable = program.variables[n];
    if (std::exchange(position, variable.position) != variable.position)
      product = rows.row(program.rows[position]).dot(direction_);
    terms[n].slope = product + constant * direction_[rows.cols() + variable.constraint];
  }
  return 0;
}

void LinearIterate::follow_multipliers(std::span<const double> weights, double part) {
  for (Index c = 0; c < length(program.totals); ++c) {
    const double multiplier = constant * weights[rows.cols() + c];
    kkt_.constraints[c] = {multiplier, multiplier};
  }
  std::vector<double> true_sums = dominant.sums_for(weights);
  true_sums.resize(offsets_.size());
  for (Index k = 0, j = rows.cols() - dominant.count(); k < length(offsets_); ++k, ++j) {
    const double move = part * (weights[j] - true_sums[k] - offsets_[k]);
    offsets_[k] += move;
    sums[j] += move;
  }
}

Job<> LinearIterate::activate_all(std::span<const double> weights) {
  active = indices_below(program.size());
  co_await find_slopes(weights);
  for (const Index n : active) terms[n].residual = program.variables[n].linear - terms[n].slope;
  last_check_ = passes;
}

Job<bool> LinearIterate::end_round(std::span<const double> weights, Index few, bool checks_all) {
  constexpr double kPassesPerCheck = 4;
  count_violators();
  if (checks_all || violators <= few || passes > last_check_ + kPassesPerCheck) {
    co_await activate_all(weights);
    count_violators();
  }
  shrink();
  co_return violators <= few;
}

[[gnu::always_inline, gnu::flatten]] inline bool LinearIterate::violates(Index n) const {
  const Term& term = terms[n];
  const bool rises = term.beta < program.variables[n].upper;
  const bool falls = term.beta > program.variables[n].lower;
  return (rises & (term.residual > 0)) | (falls & (term.residual < 0));
}

[[gnu::flatten]] void LinearIterate::count_violators() {
  // SMO would crawl on dominant columns, so the guess must leave it nothing to do, even after `meet_sums`.
  const double tolerance = (dominant.count() > 0 ? 0.05 : 0.4) * rule.tolerance(kkt_);
  double largest = 0;
  Index count = 0;
  for (const Index n : active) {
    const double size = violates(n) * std::abs(terms[n].residual);
    largest = std::max(largest, size);
    count += size > tolerance;
  }
  violation = largest;
  violators = count;
}

[[gnu::flatten]] void LinearIterate::shrink() {
  Index kept = 0;
  for (const Index n : active) {
    const bool is_near = std::abs(terms[n].residual) <= violation;
    active[kept] = n;
    kept += is_near | violates(n);
  }
  active.resize(kept);
}

}  // namespace softmargin::qp
