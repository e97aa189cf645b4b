#pragma once

#include <memory>
#include <vector>

#include "base/precise_sum.hpp"
#include "base/simd.hpp"
#include "kernel/kernel_matrix.hpp"

namespace softmargin {

/// The sums of two neighbouring features.
using PairSums = PreciseSumOf<simd::Doubles>;

/// w = Σ coefficient × source. At a large C it is a small difference of huge terms, so it is summed precisely.
std::vector<double> weight_vector(const Matrix& sources, Expansion expansion);

/// x·z, where an expansion collapses into one vector w and costs one dot product a target, however many terms it has.
class LinearKernel final : public KernelMatrix {
 public:
  LinearKernel(const Kernel& kernel, const Matrix& targets, const Matrix& sources);

  void columns(RowList targets, RowList sources, std::span<double* const> out) override;
  [[nodiscard]] double value_cost() const override;
  Job<> accumulate(RowList targets, Expansion expansion, std::span<double> out, Budget& budget) override;
  [[nodiscard]] double accumulate_cost(double targets, double sources) const override;
  [[nodiscard]] bool has_shortcut() const override { return true; }

 private:
  const Kernel& kernel_;
  const Matrix& targets_;
  const Matrix& sources_;
  /// Null for rows in single precision.
  std::unique_ptr<KernelMatrix> tiles_;
  // Both are zero outside the features of `touched_`, so that a call costs nothing for the features it never meets.
  std::vector<PairSums> sums_;
  std::vector<double> w_;
  std::vector<Index> touched_;
};

}  // namespace softmargin
