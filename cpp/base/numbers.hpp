#pragma once

#include <cstdint>
#include <iterator>
#include <limits>

namespace softmargin {

/// Numbers a row, a feature or a variable.
using Index = std::int32_t;

inline constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class Range>
constexpr Index length(const Range& range) {
  return static_cast<Index>(std::size(range));
}

constexpr Index round_up(Index count, Index multiple) { return (count + multiple - 1) / multiple * multiple; }

constexpr double square(double x) { return x * x; }

}  // namespace softmargin
