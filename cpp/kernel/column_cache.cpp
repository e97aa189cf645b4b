#include "kernel/column_cache.hpp"

#include <algorithm>

namespace softmargin {

namespace {

double bytes_of(Index column_length) {
  constexpr double kAllocatorHeader = 16;
  return static_cast<double>(column_length) * sizeof(double) + kAllocatorHeader;
}

}  // namespace

Index ColumnCache::columns_that_fit(Index column_length) const {
  constexpr Index kBatch = KernelMatrix::kBatch;
  return static_cast<Index>(std::clamp(capacity_ / bytes_of(column_length) / kBatch, 1.0, 1e6)) * kBatch;
}

const double* ColumnCache::find(Index slot) {
  if (entries_.empty() || !entries_[slot].values) return nullptr;
  unlink(slot);
  link_as_newest(slot);
  return entries_[slot].values.get();
}

double* ColumnCache::insert(Index slot, Index column_length) {
  if (entries_.empty()) {
    entries_ = std::vector<Entry>(slots_ + 1);
    entries_.back().older = entries_.back().newer = slots_;
  }
  const double bytes = bytes_of(column_length);
  while (bytes_ + bytes > std::max(capacity_, KernelMatrix::kBatch * bytes)) erase(entries_.back().newer);
  entries_[slot].values = std::make_unique_for_overwrite<double[]>(column_length);
  entries_[slot].length = column_length;
  link_as_newest(slot);
  bytes_ += bytes;
  return entries_[slot].values.get();
}

void ColumnCache::erase(Index slot) {
  if (entries_.empty() || !entries_[slot].values) return;
  unlink(slot);
  entries_[slot].values.reset();
  bytes_ -= bytes_of(entries_[slot].length);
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
