#include <memory>

#include "kernel/binary_kernel.hpp"
#include "kernel/formula_kernel.hpp"
#include "kernel/kernel_matrix.hpp"
#include "kernel/linear_kernel.hpp"
#include "kernel/products.hpp"

namespace softmargin {

namespace {

class PrecomputedKernel final : public KernelMatrix {
 public:
  explicit PrecomputedKernel(const Matrix& values) : values_(values) {}

  void columns(RowList targets, RowList sources, std::span<double* const> out) override {
    for (Index t = 0; t < length(targets); ++t) {
      const Row row = values_.row(targets[t]);
      for (Index s = 0; s < length(sources); ++s) out[s][t] = row.at(sources[s]);
    }
  }

  [[nodiscard]] double value_cost() const override { return values_.is_dense() ? 5 : 30; }

 private:
  const Matrix& values_;
};

bool both_dense(const Matrix& targets, const Matrix& sources) {
  return targets.is_dense() && sources.is_dense() && targets.cols() == sources.cols();
}

std::unique_ptr<Products> dots(const Matrix& targets, const Matrix& sources) {
  return both_dense(targets, sources) ? dense_dots(targets, sources) : sparse_dots(targets, sources);
}

std::unique_ptr<Products> distances(const Matrix& targets, const Matrix& sources, double gamma) {
  constexpr Index kFewCols = 8;  // Up to here, differences cost no more than the expansion.
  if (both_dense(targets, sources) && (sources.cols() <= kFewCols || !expansion_is_safe(sources, gamma))) {
    return dense_distances(targets, sources);
  }
  return expanded_distances(dots(targets, sources), targets, sources, gamma);
}

}  // namespace

std::unique_ptr<KernelMatrix> make_kernel_matrix(const Formula& formula, const Matrix& targets, const Matrix& sources) {
  if (formula.kind == KernelKind::precomputed) return std::make_unique<PrecomputedKernel>(targets);
  if (formula.kind == KernelKind::linear)
    return std::make_unique<LinearKernel>(dots(targets, sources), targets, sources);
  if (auto binary = make_binary_kernel(formula, targets, sources)) return binary;
  return std::make_unique<FormulaKernel>(
      formula, formula.kind == KernelKind::rbf ? distances(targets, sources, formula.gamma) : dots(targets, sources));
}

}  // namespace softmargin
