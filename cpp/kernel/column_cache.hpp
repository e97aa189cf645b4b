#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "kernel/kernel_matrix.hpp"

namespace softmargin {

/// Kernel columns in numbered slots. When they outgrow the capacity, the one that has gone longest unused is dropped.
class ColumnCache {
 public:
  ColumnCache(Index slots, double capacity_bytes) : slots_(slots), capacity_(capacity_bytes) {}

  /// How many columns of this size can be in use together. A batch always can, however small the capacity.
  [[nodiscard]] Index columns_that_fit(std::size_t column_bytes) const;

  /// The column in a slot, now the most recently used, or null.
  const void* find(Index slot);

  /// The same for a brief look, which does not count as a use.
  [[nodiscard, gnu::always_inline]] const void* peek(Index slot) const {
    return entries_.empty() ? nullptr : entries_[slot].values.get();
  }

  /// Room for a column in an empty slot, for the caller to fill.
  void* insert(Index slot, std::size_t column_bytes);

  void erase(Index slot);

  [[nodiscard]] double bytes() const { return bytes_; }

 private:
  /// The full slots form a ring in the order of their use. It is closed by one more entry, after the last slot.
  struct Entry {
    std::unique_ptr<std::byte[]> values;  // A vector would fill it with zeros first.
    std::size_t bytes = 0;
    Index older = 0;
    Index newer = 0;
  };

  void unlink(Index slot);
  void link_as_newest(Index slot);

  Index slots_;
  double capacity_;
  double bytes_ = 0;
  std::vector<Entry> entries_;  // Empty until the first column, since large problems keep none.
};

}  // namespace softmargin
