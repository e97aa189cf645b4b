#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/numbers.hpp"
#include "base/simd.hpp"

namespace softmargin {

/// Solves L z = k for many vectors k at once, where L is lower triangular. Line j holds entry j of each vector, so an
/// entry of L is read once for `kLanes` of them.
class ForwardSubstitution {
 public:
  /// The sums of so many vectors and their operands just fit the registers.
  static constexpr Index kLanes = 12;

  // The stride is no power of two, at which the lines would compete for a few places in the cache.
  ForwardSubstitution(Index size, Index vectors)
      : lines(size), stride_(round_up(vectors, kLanes)), values_(size * stride_) {
    for (Index j = 0; j < size; ++j) lines[j] = &values_[j * stride_];
  }

  /// Given row j of L up to its diagonal, turns line j from k into z, for `kLanes` vectors from `first` on.
  [[gnu::flatten, gnu::noinline]] void solve_line(std::span<const double> factor_row, Index first = 0) {
    const double* const diagonal = &factor_row.back();
    const std::size_t stride = stride_;
    double* line = values_.data() + first;
    std::array<simd::Doubles, kLanes / 2> sums{};
    for (const double* entry = factor_row.data(); entry != diagonal; ++entry, line += stride) {
      const simd::Doubles multiple = simd::splat(*entry);
      simd::unrolled<kLanes / 2>([&](std::size_t k) { sums[k] += multiple * simd::load(line + 2 * k); });
    }
    simd::unrolled<kLanes / 2>(
        [&](std::size_t k) { simd::store(line + 2 * k, (simd::load(line + 2 * k) - sums[k]) / *diagonal); });
  }

  /// Copies the first `count` entries of a vector.
  template <class Number>
  [[gnu::flatten]] void read(Index vector, Index count, Number* out) const {
    const std::size_t stride = stride_;
    const double* value = values_.data() + vector;
    for (Index j = 0; j < count; ++j, value += stride) out[j] = static_cast<Number>(*value);
  }

  std::vector<double*> lines;

 private:
  std::size_t stride_;
  std::vector<double> values_;
};

}  // namespace softmargin
