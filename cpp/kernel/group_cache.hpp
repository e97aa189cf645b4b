#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "kernel/column_cache.hpp"
#include "kernel/single_kernel.hpp"

namespace softmargin {

/// Of kernel values. It is the bytes of one.
enum class Precision : std::uint8_t { single = sizeof(float), full = sizeof(double) };

/// Rows whose kernel values are cached side by side. All the problems that contain a group share its columns.
struct CacheGroup {
  static constexpr Index kUncached = -1;

  Index id = kUncached;
  RowList rows;
};

/// Some positions in one or two groups that are laid end to end, each as a place within its own group.
class GroupPlaces {
 public:
  /// The positions never fall. Refers to the groups.
  GroupPlaces(std::span<const CacheGroup> groups, std::span<const Index> positions) : groups_(groups) {
    const Index first_size = length(groups.front().rows);
    const auto middle = std::ranges::lower_bound(positions, first_size);
    places_ = {std::vector(positions.begin(), middle), std::vector(middle, positions.end())};
    for (Index& place : places_[1]) place -= first_size;
  }

  [[nodiscard]] Index row(Index k) const {
    const Index in_first = length(places_[0]);
    return k < in_first ? groups_[0].rows[places_[0][k]] : groups_[1].rows[places_[1][k - in_first]];
  }

  /// Copies a column's values at these places. `part(group)` is the column at the rows of that group, and if it is
  /// null, this gives up and returns false.
  template <class Value, class Part>
  [[gnu::flatten]] bool gather(Value* out, Part part) const {
    for (Index g = 0; g < 2; ++g) {
      if (places_[g].empty()) continue;
      const Value* const column = part(groups_[g]);
      if (column == nullptr) return false;
#pragma GCC unroll 4
      for (const Index place : places_[g]) *out++ = column[place];
    }
    return true;
  }

 private:
  std::span<const CacheGroup> groups_;
  std::array<std::vector<Index>, 2> places_;
};

/// Keeps the kernel values of a source at the rows of a group: within every group, and between two of them at a time.
class GroupCache {
 public:
  GroupCache(Index rows, double capacity_bytes)
      : columns_(4 * rows, capacity_bytes), group_of_(rows, CacheGroup::kUncached), position_of_(rows) {}

  /// A group with an id of its own. Its rows are in no other group, and must outlive it.
  CacheGroup add_group(RowList rows) {
    for (Index position = 0; position < length(rows); ++position) {
      group_of_[rows[position]] = group_count_;
      position_of_[rows[position]] = position;
    }
    return {group_count_++, rows};
  }

  /// Makes these the two groups between which values are kept.
  void select_groups(const CacheGroup& first, const CacheGroup& second) {
    if (first.id == selected_[0] && second.id == selected_[1]) return;
    for (const Index slot : std::exchange(slots_between_, {})) columns_.erase(slot);
    selected_ = {first.id, second.id};
  }

  /// The column, or null.
  const void* find(const CacheGroup& group, Index source, Precision precision) {
    return columns_.find(slot(source, precision, part_at(group.id, source)));
  }

  /// The same for a brief look, which does not count as a use. The group may be uncached.
  [[nodiscard, gnu::always_inline]] const void* peek(Index group, Index source, Precision precision) const {
    return group == CacheGroup::kUncached ? nullptr : columns_.peek(slot(source, precision, part_at(group, source)));
  }

  /// The two parts of a row's column in double precision, or null: within its own group, and at the other selected one.
  [[nodiscard, gnu::always_inline]] std::array<const double*, 2> peek_parts(Index row) const {
    return {static_cast<const double*>(columns_.peek(slot(row, Precision::full, 0))),
            static_cast<const double*>(columns_.peek(slot(row, Precision::full, 1)))};
  }

  /// Where those parts have their value at `other`, for a row of `group`: in which of them, and how far in.
  [[nodiscard]] std::array<Index, 2> place_of(Index other, const CacheGroup& group) const {
    return {part_at(group.id, other), position_of_[other]};
  }

  /// Room for a column that is not there, for the caller to fill.
  void* insert(const CacheGroup& group, Index source, Precision precision) {
    const Index part = part_at(group.id, source);
    const Index own = slot(source, precision, part);
    if (group_count_ > 2 && part == 1) slots_between_.push_back(own);
    return columns_.insert(own, bytes(group, precision));
  }

  [[nodiscard]] Index columns_that_fit(const CacheGroup& group) const {
    return columns_.columns_that_fit(bytes(group, Precision::full));
  }

 private:
  /// Which part of a source's column holds its values at a group.
  [[nodiscard, gnu::always_inline]] Index part_at(Index group, Index source) const {
    return group_of_[source] == group ? 0 : 1;
  }

  [[gnu::always_inline]] static Index slot(Index source, Precision precision, Index part) {
    return 4 * source + (precision == Precision::single ? 2 : 0) + part;
  }

  static std::size_t bytes(const CacheGroup& group, Precision precision) {
    return static_cast<std::size_t>(precision) * round_up(length(group.rows), Panels::kRows);
  }

  ColumnCache columns_;
  std::vector<Index> group_of_;
  /// Within its group.
  std::vector<Index> position_of_;
  Index group_count_ = 0;
  std::array<Index, 2> selected_{};
  /// Those that have held values between the selected groups, if there are others to select.
  std::vector<Index> slots_between_;
};

}  // namespace softmargin
