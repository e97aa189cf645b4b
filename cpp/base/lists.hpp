#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "base/numbers.hpp"

namespace softmargin {

/// Row numbers in a matrix.
using RowList = std::span<const Index>;

/// 0, 1 … count − 1.
inline std::vector<Index> first_numbers(Index count) {
  std::vector<Index> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// The items at these places.
template <class Item>
std::vector<Item> picked(const std::vector<Item>& items, std::span<const Index> places) {
  std::vector<Item> chosen(places.size());
  for (Index k = 0; k < length(places); ++k) chosen[k] = items[places[k]];
  return chosen;
}

/// `count` of the places, evenly spread.
inline std::vector<Index> thinned(std::vector<Index> places, Index count) {
  if (length(places) <= count) return places;
  for (Index k = 0; k < count; ++k) places[k] = places[std::int64_t{k} * length(places) / count];
  places.resize(count);
  return places;
}

/// At most `count` items, from `first` on.
template <class Item>
std::span<Item> part(std::span<Item> items, Index first, Index count) {
  return items.subspan(first, std::min(count, length(items) - first));
}

}  // namespace softmargin
