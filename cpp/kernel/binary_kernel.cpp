// Between rows of zeros and ones, x·z and ‖x − z‖² = |x| + |z| − 2 x·z are small integers, so the kernel takes few
// values and a table holds them all. Two arguments a and b share a 16-bit counter as a + radix × b. Counting is linear,
// so one vector addition serves sixteen targets, and one look-up fetches the kernel values of two. Any one value may
// stand for all the ones, as when one-hot rows have been normalised, and its square is then the unit of the integers.
#include "kernel/binary_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "base/simd.hpp"

namespace softmargin {

namespace {

constexpr Index kMostOnes = 127;  // Keeps every argument below 256, and so two of them within a counter.
constexpr Index kMostCols = 1 << 17;

class BinaryKernel final : public KernelMatrix {
 public:
  BinaryKernel(const Kernel& kernel, const Matrix& targets, const Matrix& sources, Index most_ones, double one)
      : targets_(targets),
        sources_(sources),
        by_distance_(kernel.takes(KernelArgument::squared_distance)),
        radix_(2 * most_ones + 1),
        lines_(std::max(targets.cols(), sources.cols())) {
    std::vector<double> values(radix_);
    for (Index count = 0; count < radix_; ++count) values[count] = count * one * one;
    kernel.apply(values, values.data());
    for (const double second : values) {
      for (const double first : values) table_.push_back(simd::Doubles{first, second});
    }
  }

  void columns(RowList targets, RowList sources, std::span<double* const> out) override {
    const std::vector<Index> ones = list_ones(sources);
    for (Index t = 0; t < length(targets); t += kTargets) {
      load(slice(targets, t, kTargets));
      next_ = ones.data();
      for (Index s = 0; s < length(sources); ++s) write_loaded(out[s] + t);
    }
  }

  Job<> accumulate(RowList targets, Expansion expansion, std::span<double> out, Budget& budget) override {
    const std::vector<Index> ones = list_ones(expansion.sources);
    for (Index t = 0; t < length(targets); t += kTargets) {
      next_ = ones.data();
      add_at(slice(targets, t, kTargets), expansion, &out[t]);
      co_await budget.spend(accumulate_cost(kTargets, expansion.size()));
    }
  }

  [[nodiscard]] double value_cost() const override { return 0.8 + 0.03 * targets_.mean_row_size(); }
  [[nodiscard]] double accumulate_cost(double targets, double sources) const override {
    return targets * sources * (0.3 + 0.015 * targets_.mean_row_size());
  }
  [[nodiscard]] bool has_shortcut() const override { return true; }

 private:
  /// The counters of one source take this many vectors, which fit the registers along with what is added to them.
  static constexpr Index kVectors = 6;
  static constexpr Index kTargets = 16 * kVectors;
  static constexpr Index kSources = 32;
  struct alignas(32) Counters : std::array<std::uint16_t, kTargets / 2> {};

  /// Each source's number of ones, and then their features. Every block of targets reads this list from end to end,
  /// which is much quicker than seeking the rows in their matrix.
  [[nodiscard, gnu::flatten]] std::vector<Index> list_ones(RowList sources) const {
    std::size_t size = sources.size();
    for (const Index source : sources) size += sources_.row(source).size();
    std::vector<Index> ones(size);
    Index* out = ones.data();
    for (const Index source : sources) {
      const Row row = sources_.row(source);
      *out++ = row.size();
      for (const Index feature : row.features) *out++ = feature;
    }
    return ones;
  }

  /// Notes what each feature of a source adds to the counters. They wrap around, so adding −2 is exact.
  [[gnu::flatten, gnu::noinline]] void load(RowList targets) {
    constexpr Index kFewCols = 1000;  // Up to here, all the lines are cleared sooner than the used ones are found.
    Counters* const lines = lines_.data();
    if (length(lines_) <= kFewCols) {
      std::memset(lines, 0, lines_.size() * sizeof(Counters));
    } else {
      for (Index t = 0; t < loaded_count_; ++t) {
        for (const Index feature : targets_.row(loaded_[t]).features) lines[feature][t >> 1] = 0;
      }
    }
    loaded_count_ = length(targets);
    start_ = {};
    for (Index t = 0; t < length(targets); ++t) {
      loaded_[t] = targets[t];
      const Row row = targets_.row(targets[t]);
      const Index unit = t % 2 == 0 ? 1 : radix_;
      const Index step = by_distance_ ? -2 * unit : unit;
      simd::in_strides(row.size(), 1, [&](Index k) { lines[row.features[k]][t >> 1] += step; });
      if (by_distance_) start_[t >> 1] += row.size() * unit;
    }
  }

  /// The counters between each of the next sources and the loaded targets.
  [[gnu::flatten, gnu::noinline]] void count(Index sources) {
    const Index per_one = by_distance_ ? 1 + radix_ : 0;
    const Counters* const lines = lines_.data();
    const Index* next = next_;
    for (Counters& out : std::span(counts_).first(sources)) {
      const Index size = *next++;
      const auto own = static_cast<std::uint16_t>(size * per_one);
      std::array<simd::Counts, kVectors> sums{};
      simd::unrolled<kVectors>([&](std::size_t v) { sums[v] = simd::load(&start_[8 * v]) + own; });
      simd::in_strides(size, 1, [&](Index) {
        const Counters& line = lines[*next++];
        simd::unrolled<kVectors>([&](std::size_t v) { sums[v] += simd::load(&line[8 * v]); });
      });
      simd::unrolled<kVectors>([&](std::size_t v) { simd::store(&out[8 * v], sums[v]); });
    }
    next_ = next;
  }

  [[gnu::flatten, gnu::noinline]] void write_loaded(double* out) {
    count(1);
    const simd::Doubles* const table = table_.data();
    const Index even = loaded_count_ / 2 * 2;
    simd::in_strides(even, 2, [&](Index t) { simd::store(out + t, table[counts_[0][t >> 1]]); });
    if (even < loaded_count_) out[even] = table[counts_[0][even >> 1]][0];
  }

  /// It writes whole multiples of sixteen sums.
  [[gnu::flatten, gnu::noinline]] void add_loaded(Expansion terms, double* out) {
    count(terms.size());
    const simd::Doubles* const table = table_.data();
    const double* const end = terms.coefficients.data() + terms.size();
    simd::in_strides(loaded_count_, 16, [&](Index first) {
      std::array<simd::Doubles, 8> sums{};
      const std::uint16_t* counts = &counts_[0][first >> 1];
      const double* coefficient = terms.coefficients.data();
      do {
        simd::unrolled<8>([&](std::size_t k) { sums[k] += *coefficient * table[counts[k]]; });
        counts += kTargets / 2;
      } while (++coefficient != end);
      double* const to = out + first;
      simd::unrolled<8>([&](std::size_t k) { simd::store(to + 2 * k, simd::load(to + 2 * k) + sums[k]); });
    });
  }

  [[gnu::noinline]] void add_at(RowList targets, Expansion expansion, double* out) {
    load(targets);
    std::array<double, kTargets> sums{};
    for (Index s = 0; s < expansion.size(); s += kSources) add_loaded(expansion.slice(s, kSources), sums.data());
    for (Index t = 0; t < length(targets); ++t) out[t] += sums[t];
  }

  const Matrix& targets_;
  const Matrix& sources_;
  bool by_distance_;
  Index radix_;
  std::vector<simd::Doubles> table_;
  std::vector<Counters> lines_;
  std::array<Index, kTargets> loaded_{};
  Index loaded_count_ = 0;
  Counters start_{};
  /// The next source in the list of ones.
  const Index* next_ = nullptr;
  std::array<Counters, kSources> counts_{};
};

bool is_binary(const Matrix& matrix, double one) {
  return !matrix.is_dense() && matrix.cols() <= kMostCols &&
         std::ranges::all_of(matrix.values(), [&](double value) { return value == one; });
}

Index longest_row(const Matrix& matrix) {
  Index longest = 0;
  for (Index r = 0; r < matrix.rows(); ++r) longest = std::max(longest, matrix.row(r).size());
  return longest;
}

}  // namespace

std::unique_ptr<KernelMatrix> make_binary_kernel(const Kernel& kernel, const Matrix& targets, const Matrix& sources) {
  const double one = sources.values().empty() ? 1 : sources.values().front();
  if (!is_binary(targets, one) || !is_binary(sources, one)) return nullptr;
  const Index most_ones = std::max(longest_row(targets), longest_row(sources));
  return most_ones <= kMostOnes ? std::make_unique<BinaryKernel>(kernel, targets, sources, most_ones, one) : nullptr;
}

}  // namespace softmargin
