#include "model/weighting.hpp"

#include <algorithm>
#include <numeric>

namespace softmargin {

Weighting::Weighting(const TrainingSet& set, const Settings& settings, RowList held_out)
    : class_of_(set.class_of), sample_weights_(set.sample_weights), class_weights_(settings.class_weights) {
  for (const Index row : held_out) sample_weights_[row] = 0;
  if (!class_weights_.empty()) return;

  class_weights_.resize(set.class_count);
  for (Index row = 0; row < length(class_of_); ++row) class_weights_[class_of_[row]] += sample_weights_[row];
  const Index present = set.class_count - static_cast<Index>(std::ranges::count(class_weights_, 0.0));
  const double fair_share = std::accumulate(class_weights_.begin(), class_weights_.end(), 0.0) / present;
  for (double& weight : class_weights_) weight = fair_share / weight;
}

std::vector<double> Weighting::bounds(double c, RowList rows) const {
  std::vector<double> bounds(rows.size());
  for (Index n = 0; n < length(rows); ++n) {
    const double weight = sample_weights_[rows[n]];
    if (weight > 0) bounds[n] = c * class_weights_[class_of_[rows[n]]] * weight;
  }
  return bounds;
}

}  // namespace softmargin
