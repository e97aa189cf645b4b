#include <algorithm>
#include <array>
#include <cstring>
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

/// One feature of a few sources. Their sums fit the registers.
struct alignas(64) Line {
  std::array<double, Products::kLanes> values;
};

/// Each stored entry of a row multiplies the whole line that its feature numbers: no merging of index lists, and no
/// branches. The products of each row go into `out`, `stride` apart.
template <class Sum>
[[gnu::flatten]] void multiply(std::span<const Row> rows, const Line* lines, double* out, Index stride) {
  constexpr Index kPairs = Products::kLanes / 2;
  for (const Row& row : rows) {
    std::array<Sum, kPairs> sums{};
    const Index* feature = row.features.data();
    for (const double value : row.values) {
      const double* const line = lines[*feature++].values.data();
      simd::unrolled<kPairs>([&](std::size_t v) { sums[v].add(simd::splat(value), simd::load(line + 2 * v)); });
    }
    simd::unrolled<kPairs>([&](std::size_t v) { simd::store(out + 2 * v, sums[v].value()); });
    out += stride;
  }
}

/// Scatters the sources into lines. Where a batch has most features, as of images, every feature has a line. Where it
/// has few, as of texts, only those get one, and a target is first cut down to them.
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
    constexpr double kFewLines = 512;  // They fit the processor's first cache.
    loaded_ = length(sources);
    const Index cols = std::max(targets_->cols(), sources_->cols());
    is_renumbered_ = cols > std::max(kFewLines, kLanes * sources_->mean_row_size());
    line_count_ = is_renumbered_ ? number_lines(sources, cols) : cols;
    const std::size_t size = line_count_ * (loaded_ / kLanes);
    if (lines_.size() < size) lines_.resize(size);
    std::memset(lines_.data(), 0, size * sizeof(Line));
    for (Index s = 0; s < loaded_; ++s) scatter(sources_->row(sources[s]), s);
  }

  void fill(RowList targets, double* tile) override {
    std::array<Row, kTargets> rows;
    std::size_t entries = 0;
    for (Index t = 0; t < length(targets); ++t) entries += (rows[t] = targets_->row(targets[t])).size();
    const std::span some = std::span(rows).first(targets.size());
    if (is_renumbered_) cut_down(some, entries);
    const auto multiply_by = is_exact() ? multiply<PackedSum> : multiply<RealSum>;
    for (Index s = 0; s < loaded_; s += kLanes) multiply_by(some, lines_of(s), tile + s, loaded_);
  }

  [[nodiscard]] double cost() const override { return 0.7 + 0.13 * targets_->mean_row_size(); }
  [[nodiscard]] bool is_exact() const override { return targets_ == &packed_targets_; }

 private:
  Line* lines_of(Index source) { return &lines_[source / kLanes * line_count_]; }

  /// Gives each feature of the sources a line, from 1 on. Returns the number of lines.
  [[gnu::flatten]] Index number_lines(RowList sources, Index cols) {
    line_of_.resize(cols);
    Index* const line_of = line_of_.data();
    for (const Index feature : features_) line_of[feature] = 0;
    Index used = 0;
    for (const Index source : sources) {
      const Row row = sources_->row(source);
      features_.resize(used + row.size());
      Index* const features = features_.data();
      // It has no branch on whether a feature is new, which would often be mispredicted.
      for (const Index feature : row.features) {
        const bool is_new = line_of[feature] == 0;
        features[used] = feature;
        used += is_new;
        line_of[feature] += is_new * used;
      }
    }
    return used + 1;
  }

  [[gnu::flatten]] void scatter(Row row, Index s) {
    Line* const lines = lines_of(s);
    for (Index k = 0; k < row.size(); ++k)
      lines[is_renumbered_ ? line_of_[row.features[k]] : row.features[k]].values[s % kLanes] = row.values[k];
  }

  /// Leaves each row with the entries that have a line, and with the numbers of those lines for their features.
  [[gnu::flatten, gnu::noinline]] void cut_down(std::span<Row> rows, std::size_t entries) {
    if (kept_lines_.size() < entries) {
      kept_lines_.resize(entries);
      kept_values_.resize(entries);
    }
    const Index* const line_of = line_of_.data();
    Index* const lines = kept_lines_.data();
    double* const values = kept_values_.data();
    std::size_t kept = 0;
    for (Row& row : rows) {
      const std::size_t first = kept;
      const Index* feature = row.features.data();
      for (const double value : row.values) {
        const Index line = line_of[*feature++];
        lines[kept] = line;
        values[kept] = value;
        kept += line != 0;
      }
      row = {{lines + first, lines + kept}, {values + first, values + kept}};
    }
  }

  Matrix packed_targets_;
  Matrix packed_sources_;
  const Matrix* targets_;
  const Matrix* sources_;
  Index loaded_ = 0;
  /// So many for the first eight sources, and then as many for the others.
  std::size_t line_count_ = 0;
  std::vector<Line> lines_;
  bool is_renumbered_ = false;
  /// The line of each feature, or 0, and the features that have one.
  std::vector<Index> line_of_;
  std::vector<Index> features_;
  /// The entries of the targets that have been cut down.
  std::vector<Index> kept_lines_;
  std::vector<double> kept_values_;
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
