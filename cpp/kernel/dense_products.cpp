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

/// Works on 4 targets × 4 sources at a time: eight sums that stay in registers, fed by six loads a feature.
template <class Term>
class DenseProducts final : public Products {
 public:
  DenseProducts(const Matrix& targets, const Matrix& sources)
      : targets_(targets), sources_(sources), cols_(targets.cols()), panels_(KernelMatrix::kBatch / kSide * cols_) {}

  void load(RowList sources) override {
    loaded_ = length(sources);
    for (Index s = 0; s < loaded_; ++s) {
      const Row row = sources_.row(sources[s]);
      Feature* const panel = panel_of(s);
      for (std::size_t f = 0; f < cols_; ++f) panel[f][s % kSide] = row.values[f];
    }
  }

  void fill(RowList targets, Tile& tile) const override {
    const Index last = length(targets) - 1;
    for (Index t = 0; t <= last; t += kSide) {
      Targets rows{};
      for (Index k = 0; k < kSide; ++k) rows[k] = targets_.values().data() + targets[std::min(t + k, last)] * cols_;
      for (Index s = 0; s < loaded_; s += kSide) fill_square(rows, s, t, tile);
    }
  }

  [[nodiscard]] double cost() const override { return 0.3 + Term::kCost * static_cast<double>(cols_); }

 private:
  static constexpr Index kSide = 4;
  using Feature = std::array<double, kSide>;  // One feature of four sources.
  using Targets = std::array<const double*, kSide>;

  Feature* panel_of(Index source) { return panels_.data() + source / kSide * cols_; }

  void fill_square(const Targets& rows, Index s, Index t, Tile& tile) const {
    const Feature* const panel = panels_.data() + s / kSide * cols_;
    std::array<std::array<Doubles, 2>, kSide> sums{};
    for (std::size_t f = 0; f < cols_; ++f) {
      const Doubles first = simd::load(panel[f].data());
      const Doubles second = simd::load(panel[f].data() + 2);
      for (Index k = 0; k < kSide; ++k) {
        const Doubles x = simd::splat(rows[k][f]);
        sums[k][0] += Term::term(x, first);
        sums[k][1] += Term::term(x, second);
      }
    }
    for (Index k = 0; k < kSide; k += 2) {
      for (Index j = 0; j < kSide; ++j) {
        simd::store(&tile[s + j][t + k], Doubles{sums[k][j / 2][j % 2], sums[k + 1][j / 2][j % 2]});
      }
    }
  }

  const Matrix& targets_;
  const Matrix& sources_;
  std::size_t cols_;
  std::vector<Feature> panels_;
  Index loaded_ = 0;
};

}  // namespace

std::unique_ptr<Products> dense_dots(const Matrix& targets, const Matrix& sources) {
  return std::make_unique<DenseProducts<Product>>(targets, sources);
}

std::unique_ptr<Products> dense_distances(const Matrix& targets, const Matrix& sources) {
  return std::make_unique<DenseProducts<SquaredDifference>>(targets, sources);
}

}  // namespace softmargin
