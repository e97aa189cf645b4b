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

  [[gnu::flatten]] void load(RowList sources) override {
    for (const Index feature : features_) line_of_[feature] = kZeroLine;
    features_.clear();
    lines_.assign(1, Line{});
    loaded_ = length(sources);
    for (Index s = 0; s < loaded_; ++s) {
      const Row row = sources_.row(sources[s]);
      for (Index k = 0; k < row.size(); ++k) line_for(row.features[k]).values[s] = row.values[k];
    }
  }

  /// Half a line at a time, whose sums and operands fit the registers, and whose block fits the first cache.
  [[gnu::flatten]] void fill(RowList targets, double* tile) const override {
    const Index* const line_of = line_of_.data();
    for (Index s = 0; s < loaded_; s += kLanes) {
      const double* const lines = &lines_.front().values[s];
      double* out = tile + s;
      for (const Index target : targets) {
        const Row row = targets_.row(target);
        std::array<simd::Doubles, kLanes / 2> sums{};
        const Index* feature = row.features.data();
        for (const double value : row.values) {
          const double* const line = lines + std::size_t{KernelMatrix::kBatch} * line_of[*feature++];
          simd::unrolled<kLanes / 2>([&](std::size_t v) { sums[v] += value * simd::load(line + 2 * v); });
        }
        simd::unrolled<kLanes / 2>([&](std::size_t v) { simd::store(out + 2 * v, sums[v]); });
        out += loaded_;
      }
    }
  }

  [[nodiscard]] double cost() const override { return 0.7 + 0.13 * targets_.mean_row_size(); }

 private:
  struct alignas(64) Line {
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
