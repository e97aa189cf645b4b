#pragma once

#include <memory>
#include <vector>

#include "data/used_columns.hpp"
#include "kernel/nystroem.hpp"
#include "svm/predictor.hpp"
#include "svm/problem.hpp"

namespace softmargin {

/// A training set with its scaling and γ settled. It gives the problems to solve, whose rows and columns are those that
/// suit the kernel, and puts their answers back into the caller's terms.
class PreparedSet {
 public:
  /// `cache_share` is the fraction of the settings' cache that it may hold. That never changes a result.
  PreparedSet(TrainingSet set, Settings settings, double cache_share = 1);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const KernelPointer& kernel() const { return kernel_; }
  [[nodiscard]] const Weighting& weighting() const { return weighting_; }

  /// The map that rows must go through before the kernel, or w, sees them.
  [[nodiscard]] FeatureMap feature_map() const;

  /// With a rank in the settings, it replaces the rows by their Nyström features, once. It must come before `problem`.
  Job<> map_to_landmarks(Budget& budget);

  /// Not yet stated. It is good until another is asked for.
  [[nodiscard]] Problem problem(ClassPair pair);

  /// Its support holds the caller's row numbers, ascending.
  [[nodiscard]] DecisionFunction function_of(const Problem& problem, const Answer& answer) const;

  /// With w and the bias for the caller's columns, after the scaling that was asked for.
  [[nodiscard]] Solution solution_of(const Problem& problem, const Answer& answer) const;

  /// The finished model, from a function for each class pair. `rows` are those that the functions' supports number.
  /// Without them it can only turn decision values into labels and probabilities.
  [[nodiscard]] Predictor predictor_of(std::vector<DecisionFunction> functions, const Matrix* rows) const;

 private:
  [[nodiscard]] Problem problem_in(std::shared_ptr<FeatureSpace> space, ClassPair pair, RowList row_numbers) const;
  // Their bias holds only what a change of origin adds.
  [[nodiscard]] DecisionFunction function_over_rows(const Problem& problem, const Answer& answer) const;
  [[nodiscard]] DecisionFunction function_over_landmarks(const Problem& problem, const Answer& answer) const;

  TrainingSet set_;
  Settings settings_;
  KernelPointer kernel_;
  UsedColumns columns_;
  /// The scaling that was asked for, and the map that is applied. That has another origin where the kernel cannot tell.
  FeatureMap scaling_;
  FeatureMap map_;
  Weighting weighting_;
  /// Takes over the set's rows, unless each pair is to have a space of its own.
  std::shared_ptr<FeatureSpace> shared_space_;
  /// In the set, of the rows of that space. It is empty if they are in the same order.
  std::vector<Index> row_numbers_;
  Nystroem nystroem_;
};

/// The rows that some function has in its support, ascending.
std::vector<Index> support_of(const std::vector<DecisionFunction>& functions, Index rows);

}  // namespace softmargin
