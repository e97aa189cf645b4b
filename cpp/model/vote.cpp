#include "model/vote.hpp"

#include <Eigen/Core>
#include <algorithm>

#include "base/lists.hpp"

namespace softmargin {

namespace {

double pair_probability(const PairFunction& pair, double decision) {
  constexpr double kLeast = 1e-7;
  return std::clamp(pair.sigmoid(decision), kLeast, 1 - kLeast);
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

Index winner(RowList tie_order, std::span<const double> decisions) {
  std::vector<Index> votes(tie_order.size());
  for (const auto [negative, positive, pair] : ClassPairs(length(tie_order))) {
    votes[decisions[pair] > 0 ? positive : negative] += 1;
  }
  return std::ranges::max(tie_order, {}, [&](Index c) { return votes[c]; });
}

std::vector<double> probabilities(const Classifier& classifier, std::span<const double> decisions) {
  if (classifier.class_count == 2) {
    const double positive = pair_probability(classifier.pairs.front(), decisions.front());
    return {1 - positive, positive};
  }
  // If the pair of a and b gives b the probability r, then ideally r pₐ = (1 − r) pᵦ. Q sums the squares of the
  // misfits.
  Eigen::MatrixXd q = Eigen::MatrixXd::Zero(classifier.class_count, classifier.class_count);
  for (const auto [a, b, pair] : ClassPairs(classifier.class_count)) {
    const double r = pair_probability(classifier.pairs[pair], decisions[pair]);
    q(a, a) += r * r;
    q(b, b) += (1 - r) * (1 - r);
    q(a, b) = q(b, a) = -r * (1 - r);
  }
  const Eigen::VectorXd p = couple(q, classifier.tie_order);
  return {p.begin(), p.end()};
}

}  // namespace softmargin
