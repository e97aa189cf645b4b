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

/// a && b with no branch, for a loop in which `a` holds at random and a branch would often be mispredicted.
[[gnu::always_inline]] constexpr bool both(bool a, bool b) { return a & b; }

}  // namespace softmargin
