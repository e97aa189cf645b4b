#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "base/numbers.hpp"
#include "base/simd.hpp"

namespace softmargin {

/// Solves L z = k for many vectors k at once, where L is lower triangular. Line j holds entry j of each vector, so an
/// entry of L is read once for `kLanes` of them.
class ForwardSubstitution {
 public:
  /// The sums of two lines of so many vectors, and their operands, just fit the registers.
  static constexpr Index kLanes = 8;

  // The stride is an odd multiple of the lanes, or the lines would compete for a few places in the cache.
  ForwardSubstitution(Index size, Index vectors)
      : lines(size), stride_(round_up(vectors, kLanes) | kLanes), values_(size * stride_ / 2) {
    for (Index j = 0; j < size; ++j) lines[j] = reinterpret_cast<double*>(values_.data()) + j * stride_;
  }

  /// Turns the lines from `from` up to `end` from k into z, for `kLanes` vectors from `first` on. `row(j)` is row j of
  /// L.
  template <class Rows>
  void solve(Index from, Index end, Rows row, Index first = 0) {
    for (Index j = from; j < end; j += 2) solve_two(j, row(j), row(std::min(j + 1, end - 1)), first);
  }

  /// Copies the first `count` entries of a vector.
  template <class Number>
  [[gnu::flatten]] void read(Index vector, Index count, Number* out) const {
    const std::size_t stride = stride_;
    const double* value = lines.front() + vector;
    for (Index j = 0; j < count; ++j, value += stride) out[j] = static_cast<Number>(*value);
  }

  std::vector<double*> lines;

 private:
  using Sums = std::array<simd::Doubles, kLanes / 2>;

  /// Lines j and j + 1 share each load of an earlier line. If both rows are the same, only line j is solved.
  [[gnu::flatten, gnu::noinline]] void solve_two(Index j, const double* upper, const double* lower, Index first) {
    const double* const diagonal = upper + j;
    const std::size_t stride = stride_;
    double* line = lines.front() + first;
    Sums upper_sums{};
    Sums lower_sums{};
    for (; upper != diagonal; ++upper, ++lower, line += stride) {
      const std::array entries{simd::splat(*upper), simd::splat(*lower)};
      simd::unrolled<kLanes / 2>([&](std::size_t v) {
        const simd::Doubles z = simd::load(line + 2 * v);
        upper_sums[v] += entries[0] * z;
        lower_sums[v] += entries[1] * z;
      });
    }
    simd::unrolled<kLanes / 2>([&](std::size_t v) {
      double* const pair = line + 2 * v;
      const simd::Doubles z = (simd::load(pair) - upper_sums[v]) / *upper;
      simd::store(pair, z);
      if (lower != upper)
        simd::store(pair + stride, (simd::load(pair + stride) - (lower_sums[v] + *lower * z)) / lower[1]);
    });
  }

  std::size_t stride_;
  std::vector<simd::Doubles> values_;  // These are aligned, so that no load straddles two lines of the cache.
};

}  // namespace softmargin
