#include "svm/bias.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "qp/kkt_state.hpp"
#include "qp/thresholds.hpp"

namespace softmargin {

namespace {

std::vector<Index> sorted_open_boxes(const qp::Program& program, std::span<const double> keys) {
  return sorted_by(indices_where(program.size(), [&](Index n) { return program.variables[n].width() > 0; }), keys);
}

/// The weight of the boxes above 0, and that of those below.
std::array<double, 2> weights_by_side(const qp::Program& program) {
  std::array<double, 2> weights{};
  for (const qp::Variable& variable : program.variables) weights[variable.upper > 0 ? 0 : 1] += variable.weight();
  return weights;
}

/// The objective's slope in the bias starts at Σ β less the weight above 0, and gains a variable's weight at its
/// gradient. With one class it never turns.
std::optional<double> bias_with_least_objective(const qp::Program& program) {
  std::vector<double> gradients(program.size());
  for (Index n = 0; n < program.size(); ++n) gradients[n] = program.gradient(n);
  const std::vector<Index> order = sorted_open_boxes(program, gradients);
  const auto [above, below] = weights_by_side(program);
  const double rounding = 1e-12 * above;
  double slope = program.totals.front() - above;
  if (slope >= -rounding || slope + above + below <= rounding) return std::nullopt;

  Index k = 0;
  while ((slope += program.variables[order[k]].weight()) < -rounding && k + 1 < length(order)) k += 1;
  const Index next = slope <= rounding && k + 1 < length(order) ? k + 1 : k;
  return (gradients[order[k]] + gradients[order[next]]) / 2;
}

/// As the bias rises, the rows turn positive one by one, and in between the error is constant. A row that rounding
/// may put on either side counts as wrong.
double nearest_that_beats_guessing(const qp::Program& program, const qp::KktState& kkt, double bias) {
  std::vector<double> turns(program.size());
  for (Index n = 0; n < program.size(); ++n) {
    const qp::Variable& variable = program.variables[n];
    turns[n] = variable.linear * kkt.rounding_at(variable.magnitude) - program.k_beta[n];
  }
  const std::vector<Index> order = sorted_open_boxes(program, turns);
  const auto [positive, negative] = weights_by_side(program);
  const double allowed = std::min(positive, negative) + 1e-12 * (positive + negative);
  double nearest = kInfinity;
  double error = positive;
  double low = -kInfinity;
  for (Index k = 0; k <= length(order); ++k) {
    const bool was_allowed = error <= allowed;
    const bool is_last = k == length(order);
    const double high = is_last ? kInfinity : turns[order[k]];
    error = is_last ? kInfinity : error - program.variables[order[k]].linear * program.variables[order[k]].weight();
    if (was_allowed && error <= allowed) continue;
    if (was_allowed && low < high) {
      // The bias keeps clear of the ends of a range that is allowed, where rounding would decide a row.
      const double clearance = std::min((high - low) / 2, 1e-6);
      const double inside = std::min(std::max(bias, low + clearance), high - clearance);
      if (std::abs(inside - bias) < std::abs(nearest - bias)) nearest = inside;
    }
    low = high;
  }
  return std::isfinite(nearest) ? nearest : bias;
}

}  // namespace

double final_bias(const qp::Program& program, Task task, Status status) {
  const qp::KktState kkt(program);
  const bool is_far = status == Status::limit ||
                      (status == Status::stalled && kkt.violation > qp::kFinishingViolation * program.gradient_scale());
  const std::optional<double> best = is_far ? bias_with_least_objective(program) : std::nullopt;
  if (!best) return kkt.constraints[0].multiplier();
  return task == Task::classification ? nearest_that_beats_guessing(program, kkt, *best) : *best;
}

}  // namespace softmargin
