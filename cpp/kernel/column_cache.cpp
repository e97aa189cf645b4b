#include "kernel/column_cache.hpp"

#include <algorithm>

namespace softmargin {

namespace {

double bytes_of(std::size_t column_bytes) {
  constexpr double kAllocatorHeader = 16;
  return static_cast<double>(column_bytes) + kAllocatorHeader;
}

}  // namespace

Index ColumnCache::columns_that_fit(std::size_t column_bytes) const {
  constexpr Index kBatch = KernelMatrix::kBatch;
  return static_cast<Index>(std::clamp(capacity_ / bytes_of(column_bytes) / kBatch, 1.0, 1e6)) * kBatch;
}

const void* ColumnCache::find(Index slot) {
  if (entries_.empty() || !entries_[slot].values) return nullptr;
  unlink(slot);
  link_as_newest(slot);
  return entries_[slot].values.get();
}

void* ColumnCache::insert(Index slot, std::size_t column_bytes) {
  if (entries_.empty()) {
    entries_ = std::vector<Entry>(slots_ + 1);
    entries_.back().older = entries_.back().newer = slots_;
  }
  const double bytes = bytes_of(column_bytes);
  while (bytes_ + bytes > std::max(capacity_, KernelMatrix::kBatch * bytes)) erase(entries_.back().newer);
  entries_[slot].values = std::make_unique_for_overwrite<std::byte[]>(column_bytes);
  entries_[slot].bytes = column_bytes;
  link_as_newest(slot);
  bytes_ += bytes;
  return entries_[slot].values.get();
}

void ColumnCache::erase(Index slot) {
  if (entries_.empty() || !entries_[slot].values) return;
  unlink(slot);
  entries_[slot].values.reset();
  bytes_ -= bytes_of(entries_[slot].bytes);
}

void ColumnCache::unlink(Index slot) {
  const Entry& entry = entries_[slot];
  entries_[entry.older].newer = entry.newer;
  entries_[entry.newer].older = entry.older;
}

void ColumnCache::link_as_newest(Index slot) {
  entries_[slot].newer = slots_;
  entries_[slot].older = entries_.back().older;
  entries_[entries_.back().older].newer = slot;
  entries_.back().older = slot;
}

}  // namespace softmargin
