#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "data/matrix.hpp"
#include "kernel/kernel.hpp"
#include "softmargin/types.hpp"

namespace softmargin {

/// Rows, with what is to be learned of them. Classes are numbered from 0, and each has a row of positive weight.
/// Outside classification, all rows are of one class.
struct TrainingSet {
  Matrix rows;
  std::vector<Index> class_of;
  Index class_count = 2;
  std::vector<double> sample_weights;
  /// y, in regression.
  std::vector<double> targets;
};

/// The numbers of a model that leave its kernel as it is.
struct Hyperparameters {
  double c = 1;
  double epsilon = 0.1;
  /// With it a classifier is a ν-SVC, and a regression a ν-SVR. A one-class SVM needs it.
  std::optional<double> nu = std::nullopt;

  bool operator==(const Hyperparameters&) const = default;
};

/// As in scikit-learn: the kernel's own γ, 1 / (columns × variance of all values), or 1 / columns.
enum class GammaRule : std::uint8_t { given, scale, by_columns };

/// The options that decide the numbers of a fit.
struct Settings {
  Task task = Task::classification;
  Hyperparameters hyperparameters;
  KernelParameters kernel;
  GammaRule gamma_rule = GammaRule::given;
  /// The most landmarks of a low-rank kernel, or 0 for the kernel itself.
  Index rank = 0;
  double tolerance = 1e-3;
  /// Whether to go on from the tolerance to working precision.
  bool exact = true;
  /// One for each class, or none for the weights that give all classes the same total.
  std::vector<double> class_weights;
  Scaling scaling = Scaling::none;
  bool probability = false;
  std::uint32_t seed = 0;
  double cache_bytes = 200e6;
  /// For each class pair.
  std::int64_t max_iterations = 10'000'000;
};

}  // namespace softmargin
