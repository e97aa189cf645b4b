#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/preparation.hpp"
#include "model/sigmoid.hpp"
#include "solver/solve.hpp"

namespace softmargin {

/// Two classes to set against each other.
struct PairTask {
  Index negative = 0;
  Index positive = 1;
  /// A guess at α for the pair's rows in ascending order, or nothing.
  std::vector<double> start;
};

/// Why there is no result, and the rows to blame.
struct Failure {
  enum class Cause : std::uint8_t { not_separable, kernel_overflow };

  Cause cause;
  std::vector<Index> rows;
};

struct PairFit {
  std::optional<Failure> failure;
  /// Ascending. The solution follows them.
  std::vector<Index> rows;
  Solution solution;
  /// The bias that goes with rows after the feature map.
  double mapped_bias = 0;
  std::optional<Sigmoid> sigmoid;
};

/// Rows as the kernel sees them, with their kernel cache. A pair's result does not depend on which others came before.
class PairFitter {
 public:
  /// `bounds` has each row's bound on α.
  PairFitter(TrainingSet set, std::vector<double> bounds, const FeatureMap& map, const Formula& formula,
             CacheSize cache_size);

  Task<PairFit> fit(PairTask task, const Settings& settings, Polish polish, Progress& progress, Budget& budget);

 private:
  [[nodiscard]] Dual pose(const PairTask& task);

  std::vector<double> bounds_;
  std::vector<double> sample_weights_;
  bool has_hard_margin_;
  /// Kept only where a proof of inseparability needs them.
  std::optional<Matrix> unmapped_rows_;
  Matrix rows_;
  Gram gram_;
  std::vector<std::vector<Index>> class_rows_;
  std::vector<RowGroup> class_groups_;
};

}  // namespace softmargin
