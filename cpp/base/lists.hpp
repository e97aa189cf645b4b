#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "base/numbers.hpp"

namespace softmargin {

/// Row numbers in a matrix.
using RowList = std::span<const Index>;

/// 0, 1 … count − 1.
inline std::vector<Index> indices_below(Index count) {
  std::vector<Index> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// The items at these indices.
template <class Item>
std::vector<Item> gather(const std::vector<Item>& items, std::span<const Index> indices) {
  std::vector<Item> chosen(indices.size());
  for (Index k = 0; k < length(indices); ++k) chosen[k] = items[indices[k]];
  return chosen;
}

/// `count` of the indices, evenly spread.
inline std::vector<Index> subsample(std::vector<Index> indices, Index count) {
  if (length(indices) <= count) return indices;
  for (Index k = 0; k < count; ++k) indices[k] = indices[std::int64_t{k} * length(indices) / count];
  indices.resize(count);
  return indices;
}

/// Those of 0, 1 … count − 1 that meet a condition. The loop has no branch on it, which would often be mispredicted.
template <class Condition>
std::vector<Index> indices_where(Index count, Condition condition) {
  const auto indices = std::make_unique_for_overwrite<Index[]>(count);
  Index* end = indices.get();
  for (Index k = 0; k < count; ++k) {
    *end = k;
    end += condition(k) ? 1 : 0;
  }
  return {indices.get(), end};
}

/// The indices by ascending key, and then by their own values. `keys` has an entry for every index. `stable_sort` would
/// add 0.7 KB more to the download than a heap does.
inline std::vector<Index> sorted_by(std::vector<Index> indices, std::span<const double> keys) {
  struct Entry {
    double key;
    Index index;
  };
  std::vector<Entry> entries(indices.size());
  std::ranges::transform(indices, entries.begin(), [&](Index k) { return Entry{keys[k], k}; });
  const auto precedes = [](Entry a, Entry b) { return (a.key < b.key) | both(a.key == b.key, a.index < b.index); };
  std::ranges::make_heap(entries, precedes);
  std::ranges::sort_heap(entries, precedes);
  std::ranges::transform(entries, indices.begin(), &Entry::index);
  return indices;
}

/// At most `count` items, from `first` on.
template <class Item>
std::span<Item> slice(std::span<Item> items, Index first, Index count) {
  return items.subspan(first, std::min(count, length(items) - first));
}

}  // namespace softmargin
