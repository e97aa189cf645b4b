#include "svm/vote.hpp"

#include <Eigen/Core>
#include <algorithm>

#include "base/lists.hpp"

namespace softmargin {

namespace {

double pair_probability(const DecisionFunction& function, double decision) {
  constexpr double kLeast = 1e-7;
  return std::clamp(function.sigmoid.value_or(Sigmoid{})(decision), kLeast, 1 - kLeast);
}

/// Minimises pᵀQp over p that sum to 1, a coordinate at a time (Wu, Lin and Weng, 2004). It stops where LIBSVM does,
/// well short of convergence, so that an imported model keeps its probabilities.
Eigen::VectorXd couple(const Eigen::MatrixXd& q, RowList order) {
  const Index count = length(order);
  Eigen::VectorXd p = Eigen::VectorXd::Constant(count, 1.0 / count);
  const auto slope = [&](Index c) { return q.col(c).dot(p); };
  for (Index sweep = 0; sweep < std::max(count, 100); ++sweep) {
    double value = 0;
    for (const Index c : order) value += p[c] * slope(c);
    if (std::ranges::all_of(order, [&](Index c) { return std::abs(slope(c) - value) < 0.005 / count; })) break;
    for (const Index c : order) {
      const double own_slope = slope(c);
      const double step = (value - own_slope) / q(c, c);
      value = (value + step * (2 * own_slope + step * q(c, c))) / square(1 + step);
      p[c] += step;
      p /= 1 + step;
    }
  }
  return p;
}

}  // namespace

Index winner(const Predictor& predictor, std::span<const double> decisions) {
  if (predictor.task == Task::one_class) return decisions.front() >= -predictor.functions.front().accuracy ? 1 : 0;
  if (decisions.size() == 1) return vote(predictor.pairs.front(), decisions.front());
  std::vector<Index> votes(predictor.tie_order.size());
  for (Index k = 0; k < length(decisions); ++k) votes[vote(predictor.pairs[k], decisions[k])] += 1;
  return std::ranges::max(predictor.tie_order, {}, [&](Index c) { return votes[c]; });
}

std::vector<double> probabilities(const Predictor& predictor, std::span<const double> decisions) {
  const Index class_count = length(predictor.tie_order);
  if (class_count == 2) {
    const double positive = pair_probability(predictor.functions.front(), decisions.front());
    return {1 - positive, positive};
  }
  // If the pair of a and b gives b the probability r, then ideally r pₐ = (1 − r) pᵦ. Q sums the squares of the
  // misfits.
  Eigen::MatrixXd q = Eigen::MatrixXd::Zero(class_count, class_count);
  for (Index k = 0; k < length(decisions); ++k) {
    const auto [a, b] = predictor.pairs[k];
    const double r = pair_probability(predictor.functions[k], decisions[k]);
    q(a, a) += r * r;
    q(b, b) += (1 - r) * (1 - r);
    q(a, b) = q(b, a) = -r * (1 - r);
  }
  const Eigen::VectorXd p = couple(q, predictor.tie_order);
  return {p.begin(), p.end()};
}

}  // namespace softmargin
