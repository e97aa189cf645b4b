// Between rows of zeros and ones, x·z and ‖x − z‖² = |x| + |z| − 2 x·z are small integers, so the kernel takes few
// values and a table holds them all. Two arguments a and b share a 16-bit counter as a + radix × b. Counting is linear,
// so one vector addition serves sixteen sources, and one look-up fetches the kernel values of two.
#include "kernel/binary_kernel.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "base/simd.hpp"

namespace softmargin {

namespace {

constexpr Index kMostOnes = 127;  // Keeps every argument below 256, and so two of them within a counter.
constexpr Index kMostCols = 1 << 17;

class BinaryKernel final : public KernelMatrix {
 public:
  BinaryKernel(const Kernel& kernel, const Matrix& targets, const Matrix& sources, Index most_ones)
      : targets_(targets),
        sources_(sources),
        by_distance_(kernel.takes(KernelArgument::squared_distance)),
        radix_(2 * most_ones + 1),
        lines_(std::max(targets.cols(), sources.cols())) {
    std::vector<double> values(radix_);
    std::iota(values.begin(), values.end(), 0);
    kernel.apply(values, values.data());
    for (const double second : values) {
      for (const double first : values) table_.push_back(simd::Doubles{first, second});
    }
  }

  [[gnu::flatten]] void columns(RowList targets, RowList sources, std::span<double* const> out) override {
    for (Index first = 0; first < length(sources); first += kSources) {
      const RowList batch = slice(sources, first, kSources);
      load(batch);
      for (Index t = 0; t < length(targets); t += kTargets) {
        const RowList some_targets = slice(targets, t, kTargets);
        count(some_targets);
        for (Index s = 0; s < length(batch); ++s) {
          double* const column = out[first + s] + t;
          for (Index k = 0; k < length(some_targets); ++k) column[k] = table_[counts_[k][s / 2]][s % 2];
        }
      }
    }
  }

  Job<> accumulate(RowList targets, Expansion expansion, std::span<double> out, Budget& budget) override {
    constexpr Index kSlice = 1 << 15;
    for (Index s = 0; s < expansion.size(); s += kSources) {
      const Expansion terms = expansion.slice(s, kSources);
      load(terms.sources);
      for (Index t = 0; t < length(targets); t += kSlice) {
        const RowList some = slice(targets, t, kSlice);
        add_loaded(some, terms.coefficients, slice(out, t, kSlice));
        co_await budget.spend(accumulate_cost(length(some), terms.size()));
      }
    }
  }

  [[nodiscard]] double value_cost() const override { return 0.8 + 0.03 * targets_.mean_row_size(); }
  [[nodiscard]] double accumulate_cost(double targets, double sources) const override {
    return targets * sources * (0.3 + 0.015 * targets_.mean_row_size());
  }
  [[nodiscard]] bool has_shortcut() const override { return true; }

 private:
  static constexpr Index kSources = 64;
  static constexpr Index kTargets = 64;
  static constexpr Index kCounters = kSources / 2;
  static constexpr Index kVectors = kCounters / 8;
  using Counters = std::array<std::uint16_t, kCounters>;

  /// Notes what each feature of a target adds to the counters. They wrap around, so adding −2 is exact.
  void load(RowList sources) {
    for (const Index source : loaded_) {
      for (const Index feature : sources_.row(source).features)
        simd::unrolled<kVectors>([&](std::size_t v) { simd::store(&lines_[feature][8 * v], simd::Counts{}); });
    }
    loaded_.assign(sources.begin(), sources.end());
    start_ = {};
    for (Index s = 0; s < length(sources); ++s) {
      const Row row = sources_.row(sources[s]);
      const Index unit = s % 2 == 0 ? 1 : radix_;
      for (const Index feature : row.features) lines_[feature][s / 2] += by_distance_ ? -2 * unit : unit;
      if (by_distance_) start_[s / 2] += row.size() * unit;
    }
  }

  [[gnu::flatten, gnu::noinline]] void count(RowList targets) {
    const Index per_one = by_distance_ ? 1 + radix_ : 0;
    const Counters* const lines = lines_.data();
    std::uint16_t* out = counts_.front().data();
    for (const Index target : targets) {
      const Row row = targets_.row(target);
      const auto own = static_cast<std::uint16_t>(row.size() * per_one);
      std::array<simd::Counts, kVectors> sums{};
      simd::unrolled<kVectors>([&](std::size_t v) { sums[v] = simd::load(&start_[8 * v]) + own; });
      for (const Index feature : row.features)
        simd::unrolled<kVectors>([&](std::size_t v) { sums[v] += simd::load(&lines[feature][8 * v]); });
      simd::unrolled<kVectors>([&](std::size_t v) { simd::store(out + 8 * v, sums[v]); });
      out += kCounters;
    }
  }

  [[gnu::flatten, gnu::noinline]] void add_loaded(RowList targets, std::span<const double> coefficients,
                                                  std::span<double> out) {
    std::array<double, kSources> padded{};
    std::ranges::copy(coefficients, padded.begin());
    const Index counters = (length(coefficients) + 1) / 2;
    const simd::Doubles* const table = table_.data();
    for (Index first = 0; first < length(targets); first += kTargets) {
      const RowList some_targets = slice(targets, first, kTargets);
      count(some_targets);
      const std::uint16_t* counts = counts_.front().data();
      for (double& total : out.subspan(first, some_targets.size())) {
        std::array<simd::Doubles, 4> sums{};
        simd::in_strides(counters, 4, [&](Index c) {
          simd::unrolled<4>([&](std::size_t k) { sums[k] += simd::load(&padded[2 * (c + k)]) * table[counts[c + k]]; });
        });
        total += simd::sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
        counts += kCounters;
      }
    }
  }

  const Matrix& targets_;
  const Matrix& sources_;
  bool by_distance_;
  Index radix_;
  std::vector<simd::Doubles> table_;
  std::vector<Counters> lines_;
  std::vector<Index> loaded_;
  Counters start_{};
  std::array<Counters, kTargets> counts_{};
};

bool is_binary(const Matrix& matrix) {
  return !matrix.is_dense() && matrix.cols() <= kMostCols &&
         std::ranges::all_of(matrix.values(), [](double value) { return value == 1; });
}

Index longest_row(const Matrix& matrix) {
  Index longest = 0;
  for (Index r = 0; r < matrix.rows(); ++r) longest = std::max(longest, matrix.row(r).size());
  return longest;
}

}  // namespace

std::unique_ptr<KernelMatrix> make_binary_kernel(const Kernel& kernel, const Matrix& targets, const Matrix& sources) {
  if (!is_binary(targets) || !is_binary(sources)) return nullptr;
  const Index most_ones = std::max(longest_row(targets), longest_row(sources));
  return most_ones <= kMostOnes ? std::make_unique<BinaryKernel>(kernel, targets, sources, most_ones) : nullptr;
}

}  // namespace softmargin
