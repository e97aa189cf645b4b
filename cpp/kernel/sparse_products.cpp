#include <algorithm>
#include <array>
#include <vector>

#include "base/simd.hpp"
#include "kernel/products.hpp"
#include "kernel/whole_numbers.hpp"

namespace softmargin {

namespace {

/// Two dot products of doubles.
class RealSum {
 public:
  void add(simd::Doubles x, simd::Doubles z) { sum_ += x * z; }
  [[nodiscard]] simd::Doubles value() const { return sum_; }

 private:
  simd::Doubles sum_{};
};

/// A few sources, scattered into a dense block with a line for each feature that one of them has. Each stored entry of
/// a target then multiplies one whole line: no merging of index lists, and no branches. The sums of a line fit the
/// registers, and the block fits the processor's first cache.
class SourceBlock {
 public:
  static constexpr Index kLanes = Products::kLanes;

  [[gnu::flatten]] void load(const Matrix& matrix, RowList sources, Index cols) {
    line_of_.resize(cols, kZeroLine);
    for (Index line = 1; line <= used_; ++line) {
      line_of_[features_[line]] = kZeroLine;
      simd::unrolled<kLanes / 2>([&](std::size_t v) { simd::store(&lines_[line].values[2 * v], simd::Doubles{}); });
    }
    Index used = 0;
    for (Index s = 0; s < kLanes; ++s) {
      const Row row = matrix.row(sources[s]);
      if (used + row.size() >= length(lines_)) {
        lines_.resize(1 + used + row.size());
        features_.resize(lines_.size());
      }
      const double* value = row.values.data();
      // It has no branch on whether a feature is new, which would often be mispredicted.
      for (const Index feature : row.features) {
        const bool is_new = line_of_[feature] == kZeroLine;
        used += is_new;
        const Index line = line_of_[feature] += is_new * used;
        features_[line] = feature;
        lines_[line].values[s] = *value++;
      }
    }
    used_ = used;
  }

  /// The products of each target go into `out`, `stride` apart.
  template <class Sum>
  [[gnu::flatten]] void multiply(const Matrix& matrix, RowList targets, double* out, Index stride) const {
    const Index* const line_of = line_of_.data();
    const Line* const lines = lines_.data();
    for (const Index target : targets) {
      const Row row = matrix.row(target);
      std::array<Sum, kLanes / 2> sums{};
      const Index* feature = row.features.data();
      for (const double value : row.values) {
        const double* const line = lines[line_of[*feature++]].values.data();
        simd::unrolled<kLanes / 2>([&](std::size_t v) { sums[v].add(simd::splat(value), simd::load(line + 2 * v)); });
      }
      simd::unrolled<kLanes / 2>([&](std::size_t v) { simd::store(out + 2 * v, sums[v].value()); });
      out += stride;
    }
  }

 private:
  struct alignas(64) Line {
    std::array<double, kLanes> values;
  };
  static constexpr Index kZeroLine = 0;

  std::vector<Index> line_of_;
  /// By line. The lines past the used ones hold zeros.
  std::vector<Index> features_;
  std::vector<Line> lines_;
  Index used_ = 0;
};

class SparseProducts final : public Products {
 public:
  SparseProducts(const Matrix& targets, const Matrix& sources) : targets_(&targets), sources_(&sources) {}

  /// Goes on with packed copies of the matrices.
  void pack() {
    const bool is_gram = sources_ == targets_;
    targets_ = &(packed_targets_ = pack_whole_numbers(*targets_));
    sources_ = is_gram ? targets_ : &(packed_sources_ = pack_whole_numbers(*sources_));
  }

  void load(RowList sources) override {
    loaded_ = length(sources);
    for (Index s = 0; s < loaded_; s += kLanes)
      blocks_[s / kLanes].load(*sources_, sources.subspan(s), std::max(targets_->cols(), sources_->cols()));
  }

  void fill(RowList targets, double* tile) const override {
    const auto multiply = is_exact() ? &SourceBlock::multiply<PackedSum> : &SourceBlock::multiply<RealSum>;
    for (Index s = 0; s < loaded_; s += kLanes) (blocks_[s / kLanes].*multiply)(*targets_, targets, tile + s, loaded_);
  }

  [[nodiscard]] double cost() const override { return 0.7 + 0.13 * targets_->mean_row_size(); }
  [[nodiscard]] bool is_exact() const override { return targets_ == &packed_targets_; }

 private:
  Matrix packed_targets_;
  Matrix packed_sources_;
  const Matrix* targets_;
  const Matrix* sources_;
  std::array<SourceBlock, KernelMatrix::kBatch / kLanes> blocks_;
  Index loaded_ = 0;
};

}  // namespace

std::unique_ptr<Products> sparse_dots(const Matrix& targets, const Matrix& sources) {
  return std::make_unique<SparseProducts>(targets, sources);
}

std::unique_ptr<Products> whole_number_dots(const Matrix& targets, const Matrix& sources) {
  constexpr Index kRowsToRepay = 32;
  if (std::min(targets.rows(), sources.rows()) < kRowsToRepay || !has_small_whole_numbers(targets) ||
      !has_small_whole_numbers(sources))
    return nullptr;
  auto products = std::make_unique<SparseProducts>(targets, sources);
  products->pack();
  return products;
}

}  // namespace softmargin
