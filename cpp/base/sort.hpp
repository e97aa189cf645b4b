#pragma once

#include <algorithm>
#include <compare>
#include <functional>
#include <span>

#include "base/numbers.hpp"

namespace softmargin {

/// Sorts numbers by a three-way comparison, and equal ones by value. All sorting outside the inner loops shares this
/// one small heap sort, because each use of std::sort adds a kilobyte to the download.
inline void sort_by(std::span<Index> items, const std::function<std::partial_ordering(Index, Index)>& compare) {
  const auto before = [&](Index a, Index b) {
    const std::partial_ordering order = compare(a, b);
    return std::is_eq(order) ? a < b : std::is_lt(order);
  };
  std::ranges::make_heap(items, before);
  std::ranges::sort_heap(items, before);
}

}  // namespace softmargin
