#pragma once

#include <vector>

#include "model/settings.hpp"

namespace softmargin {

/// What each row's slack costs, in units of C.
class Weighting {
 public:
  /// The rows that are `held_out` get no weight, and do not count towards balanced class weights.
  Weighting(const TrainingSet& set, const Settings& settings, RowList held_out = {});

  [[nodiscard]] const std::vector<double>& class_weights() const { return class_weights_; }
  [[nodiscard]] const std::vector<double>& sample_weights() const { return sample_weights_; }

  /// The bound on α for each of these rows: C × class weight × sample weight.
  [[nodiscard]] std::vector<double> bounds(double c, RowList rows) const;

 private:
  RowList class_of_;
  std::vector<double> sample_weights_;
  std::vector<double> class_weights_;
};

}  // namespace softmargin
