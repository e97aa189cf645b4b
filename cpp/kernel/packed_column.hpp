// Under a narrow Gaussian most rows do not feel each other, and a column is better kept as a list of its few values
// that count: their number, and then a place and a value for each.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "base/numbers.hpp"

namespace softmargin::packed_column {

/// Below this, a value is lost in the rounding of a margin even at the largest α that can be solved for.
inline bool counts(double value) { return value >= 0x1p-80; }

inline Index size_for(std::span<const double> column) {
  return 1 + 2 * static_cast<Index>(std::ranges::count_if(column, counts));
}

inline void pack(std::span<const double> column, double* packed) {
  Index count = 0;
  for (Index place = 0; place < length(column); ++place) {
    if (!counts(column[place])) continue;
    packed[1 + 2 * count] = std::bit_cast<double>(std::int64_t{place});
    packed[2 + 2 * count++] = column[place];
  }
  packed[0] = count;
}

/// out += coefficient × column. Returns the number of values.
inline Index add(const double* packed, double coefficient, double* out) {
  const auto count = static_cast<Index>(*packed++);
  for (Index k = 0; k < 2 * count; k += 2) out[std::bit_cast<std::int64_t>(packed[k])] += coefficient * packed[k + 1];
  return count;
}

}  // namespace softmargin::packed_column
