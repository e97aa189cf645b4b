#include <algorithm>
#include <vector>

#include "base/simd.hpp"
#include "kernel/products.hpp"

namespace softmargin {

namespace {

using simd::Doubles;

struct Product {
  static constexpr double kCost = 0.1;
  static Doubles term(Doubles x, Doubles z) { return x * z; }
};

struct SquaredDifference {
  static constexpr double kCost = 0.17;
  static Doubles term(Doubles x, Doubles z) { return (x - z) * (x - z); }
};

/// Works on 2 targets × 8 sources at a time: eight sums that stay in registers, fed by six loads a feature.
template <class Term>
class DenseProducts final : public Products {
 public:
  DenseProducts(const Matrix& targets, const Matrix& sources)
      : targets_(targets), sources_(sources), cols_(targets.cols()), panels_(KernelMatrix::kBatch * cols_) {}

  [[gnu::flatten]] void load(RowList sources) override {
    loaded_ = sources.size();
    for (std::size_t s = 0; s < loaded_; ++s) {
      const double* const from = sources_.row(sources[s]).values.data();
      double* const to = &panels_[s / kLanes * kLanes * cols_ + s % kLanes];
      for (std::size_t f = 0; f < cols_; ++f) to[f * kLanes] = from[f];
    }
  }

  [[gnu::flatten]] void fill(RowList targets, double* tile) override {
    const double* const rows = targets_.values().data();
    const std::size_t cols = cols_;
    const std::size_t loaded = loaded_;
    for (std::size_t s = 0; s < loaded; s += kLanes) {
      for (std::size_t t = 0; t < targets.size(); t += 2) {
        const double* first = rows + targets[t] * cols;
        const double* second = rows + targets[std::min(t + 1, targets.size() - 1)] * cols;
        const double* panel = &panels_[s * cols];
        const double* const end = panel + kLanes * cols;
        std::array<std::array<Doubles, 2>, kVectors> sums{};
        do {
          const std::array x{simd::splat(*first++), simd::splat(*second++)};
          simd::unrolled<kVectors>([&](std::size_t v) {
            const Doubles z = simd::load(panel + 2 * v);
            sums[v][0] += Term::term(x[0], z);
            sums[v][1] += Term::term(x[1], z);
          });
        } while ((panel += kLanes) != end);
        double* const out = tile + t * loaded + s;
        simd::unrolled<kVectors>([&](std::size_t v) {
          simd::store(out + 2 * v, sums[v][0]);
          simd::store(out + loaded + 2 * v, sums[v][1]);
        });
      }
    }
  }

  [[nodiscard]] double cost() const override { return 0.3 + Term::kCost * static_cast<double>(cols_); }

 private:
  static constexpr Index kVectors = kLanes / 2;

  const Matrix& targets_;
  const Matrix& sources_;
  std::size_t cols_;
  /// For each eight sources, their features in turn.
  std::vector<double> panels_;
  std::size_t loaded_ = 0;
};

}  // namespace

std::unique_ptr<Products> dense_dots(const Matrix& targets, const Matrix& sources) {
  return std::make_unique<DenseProducts<Product>>(targets, sources);
}

std::unique_ptr<Products> dense_distances(const Matrix& targets, const Matrix& sources) {
  return std::make_unique<DenseProducts<SquaredDifference>>(targets, sources);
}

}  // namespace softmargin
