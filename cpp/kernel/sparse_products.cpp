#include <algorithm>
#include <vector>

#include "base/simd.hpp"
#include "kernel/products.hpp"

namespace softmargin {

namespace {

/// Scatters the sources into a dense block, with a line for each feature that one of them has. Each stored entry of a
/// target then multiplies one whole line: no merging of index lists, and no branches.
class SparseProducts final : public Products {
 public:
  SparseProducts(const Matrix& targets, const Matrix& sources)
      : targets_(targets), sources_(sources), line_of_(std::max(targets.cols(), sources.cols()), kZeroLine) {}

  void load(RowList sources) override {
    for (const Index feature : features_) line_of_[feature] = kZeroLine;
    features_.clear();
    lines_.assign(1, Line{});
    loaded_ = length(sources);
    for (Index s = 0; s < loaded_; ++s) {
      const Row row = sources_.row(sources[s]);
      for (Index k = 0; k < row.size(); ++k) line_for(row.features[k]).values[s] = row.values[k];
    }
  }

  void fill(RowList targets, Tile& tile) const override {
    if (loaded_ <= KernelMatrix::kBatch / 2) {
      fill_first<KernelMatrix::kBatch / 2>(targets, tile);
    } else {
      fill_first<KernelMatrix::kBatch>(targets, tile);
    }
  }

  [[nodiscard]] double cost() const override { return 0.7 + 0.13 * targets_.mean_row_size(); }

 private:
  struct alignas(32) Line {
    std::array<double, KernelMatrix::kBatch> values;
  };
  static constexpr Index kZeroLine = 0;

  Line& line_for(Index feature) {
    if (line_of_[feature] == kZeroLine) {
      line_of_[feature] = length(lines_);
      lines_.emplace_back();
      features_.push_back(feature);
    }
    return lines_[line_of_[feature]];
  }

  template <std::size_t kSources>
  void fill_first(RowList targets, Tile& tile) const {
    for (Index t = 0; t < length(targets); ++t) {
      const Row row = targets_.row(targets[t]);
      std::array<simd::Doubles, kSources / 2> sums{};
      for (Index k = 0; k < row.size(); ++k) {
        const simd::Doubles x = simd::splat(row.values[k]);
        const Line& line = lines_[line_of_[row.features[k]]];
        for (std::size_t j = 0; j < sums.size(); ++j) sums[j] += x * simd::load(&line.values[2 * j]);
      }
      for (std::size_t s = 0; s < kSources; ++s) tile[s][t] = sums[s / 2][s % 2];
    }
  }

  const Matrix& targets_;
  const Matrix& sources_;
  std::vector<Index> line_of_;
  std::vector<Index> features_;
  std::vector<Line> lines_;
  Index loaded_ = 0;
};

}  // namespace

std::unique_ptr<Products> sparse_dots(const Matrix& targets, const Matrix& sources) {
  return std::make_unique<SparseProducts>(targets, sources);
}

}  // namespace softmargin
