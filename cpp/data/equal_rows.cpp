#include "data/equal_rows.hpp"

#include <bit>
#include <cstdint>

#include "base/random.hpp"

namespace softmargin {

namespace {

/// Stored zeros do not change it.
[[gnu::flatten]] std::uint32_t hash_of(Row row) {
  std::uint64_t state = 0;
  for (Index k = 0; k < row.size(); ++k) {
    const std::uint64_t entry = std::bit_cast<std::uint64_t>(row[k]) + row.features[k];
    if (row[k] != 0) state = std::rotl(state ^ entry, 29) * 0x9e3779b97f4a7c15;
  }
  return Random(state).next();
}

}  // namespace

std::vector<Index> first_equal_rows(const Matrix& matrix, RowList rows) {
  std::vector<Index> first(rows.size());
  // A hash table with linear probing. A slot holds a place in the list plus 1, or 0.
  std::vector<Index> slots(2 * rows.size());
  for (Index k = 0; k < length(rows); ++k) {
    const Row row = matrix.row(rows[k]);
    std::size_t slot = hash_of(row) % slots.size();
    while (slots[slot] != 0 && matrix.row(rows[slots[slot] - 1]) != row) slot = (slot + 1) % slots.size();
    if (slots[slot] == 0) slots[slot] = k + 1;
    first[k] = slots[slot] - 1;
  }
  return first;
}

EqualRows::EqualRows(const Matrix& matrix)
    : first_equal_(first_equal_rows(matrix, indices_below(matrix.rows()))),
      any_(first_equal_ != indices_below(matrix.rows())),
      numbers_(matrix.rows()) {}

[[gnu::flatten]] DistinctRows EqualRows::distinct(RowList list) {
  DistinctRows found{std::vector<Index>(list.size()), std::vector<Index>(list.size())};
  Index count = 0;
  // It has no branch on whether a row is new, which would often be mispredicted.
  for (Index k = 0; k < length(list); ++k) {
    Index& number = numbers_[first_equal_[list[k]]];
    const bool is_new = number == 0;
    found.rows[count] = list[k];
    count += is_new;
    number += is_new * count;
    found.places[k] = number - 1;
  }
  found.rows.resize(count);
  for (const Index row : found.rows) numbers_[first_equal_[row]] = 0;
  return found;
}

}  // namespace softmargin
