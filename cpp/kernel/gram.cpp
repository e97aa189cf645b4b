#include "kernel/gram.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "kernel/packed_column.hpp"

namespace softmargin {

namespace {

constexpr double kReadCost = 0.3;  // Of a cached value.
constexpr double kCopyCost = 0.7;  // Of a value on its way into a block.

/// Up to this cost, a value is computed sooner than it is picked out of a long column in main memory.
constexpr double kCheapValue = 3;

Index row_at(std::span<const RowGroup> groups, Index place) {
  auto group = groups.begin();
  for (; place >= length(group->rows); ++group) place -= length(group->rows);
  return group->rows[place];
}

}  // namespace

Gram::Gram(const Formula& formula, const Matrix& rows, CacheSize cache_size)
    : formula_(formula),
      rows_(rows),
      kernel_(make_kernel_matrix(formula, rows, rows)),
      magnitudes_(rows.rows()),
      dimension_(formula.dimension(rows.cols())),
      total_cache_bytes_(cache_size.total_bytes),
      cache_(2 * rows.rows(), cache_size.total_bytes * cache_size.share),
      group_of_(rows.rows(), RowGroup::kUncached) {
  for (Index r = 0; r < rows.rows(); ++r) magnitudes_[r] = formula.magnitude(rows.row(r));
  constexpr Index kFewRows = 1000;
  constexpr double kWorthPacking = 0.5;
  if (formula.kind == KernelKind::rbf && rows.rows() > kFewRows && kernel_->value_cost() <= kCheapValue) {
    if (const double fraction = packed_fraction(); fraction < kWorthPacking) stored_fraction_ = fraction;
  }
}

/// From a sample of pairs of rows.
double Gram::packed_fraction() const {
  constexpr Index kSample = 48;
  Random random(0);
  std::vector<Index> sample(std::size_t{2} * kSample);
  for (Index& row : sample) row = static_cast<Index>(random.next() % rows_.rows());
  const Scratch values(kSample, kSample);
  kernel_->columns(RowList(sample).first(kSample), RowList(sample).last(kSample), values.columns);
  return packed_column::size_for({values.columns.front(), std::size_t{kSample} * kSample}) / square(kSample);
}

RowGroup Gram::new_group(RowList rows) {
  for (const Index row : rows) group_of_[row] = next_group_;
  return {next_group_++, rows};
}

void Gram::focus_on(const RowGroup& first, const RowGroup& second) {
  if (first.id == focus_[0].id && second.id == focus_[1].id) return;
  for (const Index source : focus_[0].rows) cache_.erase(slot(focus_[1], source));
  for (const Index source : focus_[1].rows) cache_.erase(slot(focus_[0], source));
  focus_ = {first, second};
}

bool Gram::is_worth_caching(Index size) const {
  // Long columns of cheap values take longer to store than to compute again for the few rows that shrinking leaves.
  constexpr double kRowsPerUnitOfCost = 5000;
  return !kernel_->has_shortcut() && size <= kRowsPerUnitOfCost * kernel_->value_cost() && has_room_for(size, size / 8);
}

bool Gram::has_room_for(Index size, Index columns) const {
  return stored_fraction_ * size * columns * sizeof(double) <= total_cache_bytes_;
}

double Gram::accumulate_cost(bool cached, Index targets, Index sources) const {
  const double direct = kernel_->accumulate_cost(targets, sources);
  return cached ? std::min(direct, stored_fraction_ * targets * sources) : direct;
}

double Gram::block_cost(bool cached, Index size) const {
  return square(size) * (kCopyCost + kernel_->value_cost() / (cached ? 8 : 2));
}

Task<> Gram::accumulate(std::span<const RowGroup> groups, Expansion expansion, std::span<double> out, Budget& budget) {
  for (const RowGroup& group : groups) {
    const std::span<double> sums = out.first(group.rows.size());
    out = out.subspan(sums.size());
    if (group.id == RowGroup::kUncached) {
      co_await kernel_->accumulate(group.rows, expansion, sums, budget);
      continue;
    }
    if (packs_columns()) {
      co_await accumulate_packed(group, expansion, sums, budget);
      continue;
    }
    const Index together = cache_.columns_that_fit(length(sums));
    for (Index s = 0; s < expansion.size(); s += together) {
      co_await accumulate_cached(group, expansion.part(s, together), sums, budget);
    }
  }
}

Task<> Gram::accumulate_cached(RowGroup group, Expansion expansion, std::span<double> out, Budget& budget) {
  constexpr Index kBatch = KernelMatrix::kBatch;
  const Index size = length(out);
  std::vector<const double*> columns(expansion.size());
  std::vector<Index> missing;
  for (Index s = 0; s < expansion.size(); ++s) {
    columns[s] = cache_.find(slot(group, expansion.sources[s]));
    if (columns[s] == nullptr) missing.push_back(s);
  }

  // A column is filled as soon as it has its place, so a job that is dropped in a pause leaves the cache sound.
  std::vector<Index> sources;
  std::vector<double*> fresh;
  for (Index first = 0; first < length(missing); first += kBatch) {
    sources.clear();
    fresh.clear();
    for (const Index s : part<const Index>(missing, first, kBatch)) {
      sources.push_back(expansion.sources[s]);
      fresh.push_back(cache_.insert(slot(group, sources.back()), size));
      columns[s] = fresh.back();
    }
    kernel_->columns(group.rows, sources, fresh);
    co_await budget.spend(kernel_->value_cost() * size * length(sources));
  }
  add_columns(columns, expansion.coefficients, out);
  co_await budget.spend(kReadCost * size * expansion.size());
}

Task<> Gram::accumulate_packed(RowGroup group, Expansion expansion, std::span<double> out, Budget& budget) {
  const Scratch fresh(KernelMatrix::kBatch, length(out));
  for (Index s = 0; s < expansion.size(); ++s) {
    const Index own_slot = slot(group, expansion.sources[s]);
    std::vector<Index> missing;
    if (cache_.find(own_slot) == nullptr) {
      for (Index next = s; next < expansion.size() && length(missing) < KernelMatrix::kBatch; ++next) {
        if (cache_.find(slot(group, expansion.sources[next])) == nullptr) missing.push_back(expansion.sources[next]);
      }
      kernel_->columns(group.rows, missing, fresh.columns);
    }
    // The one that is wanted now goes in last, so that no other pushes it out.
    for (Index k = length(missing) - 1; k >= 0; --k) {
      const std::span<const double> column(fresh.columns[k], out.size());
      packed_column::pack(column, cache_.insert(slot(group, missing[k]), packed_column::size_for(column)));
    }
    const Index count = packed_column::add(cache_.find(own_slot), expansion.coefficients[s], out.data());
    co_await budget.spend(count + kernel_->value_cost() * length(out) * length(missing));
  }
}

/// Reads one row of a block from the cache, if all of it is there.
bool Gram::gather(std::span<const RowGroup> groups, Index source, std::span<const Index> places, double* out) {
  Index start = 0;
  for (const RowGroup& group : groups) {
    const double* const column = group.id == RowGroup::kUncached ? nullptr : cache_.find(slot(group, source));
    if (column == nullptr) return false;
    const Index end = start + length(group.rows);
    const std::span inside(places.begin(), std::ranges::lower_bound(places, end));
#pragma GCC unroll 4
    for (const Index place : inside) *out++ = column[place - start];
    places = places.subspan(inside.size());
    start = end;
  }
  return true;
}

Task<> Gram::block(std::span<const RowGroup> groups, std::span<const Index> places, double* out, std::size_t stride,
                   Budget& budget) {
  std::vector<Index> known;
  std::vector<Index> missing;
  std::vector<Index> missing_rows;
  for (Index a = 0; a < length(places); ++a) {
    const Index row = row_at(groups, places[a]);
    if (kernel_->value_cost() > kCheapValue && gather(groups, row, places, out + a * stride)) {
      known.push_back(a);
    } else {
      missing.push_back(a);
      missing_rows.push_back(row);
    }
  }
  for (const Index a : missing) {
    for (const Index b : known) out[a * stride + b] = out[b * stride + a];
  }
  co_await budget.spend(kCopyCost * length(known) * length(places));

  // What is left is symmetric: compute strips of its lower triangle, and write each value twice.
  constexpr Index kStrip = 2 * KernelMatrix::kBatch;
  const Scratch strip(kStrip, length(missing) | 1);
  const std::vector<double*>& strip_rows = strip.columns;
  for (Index first = 0; first < length(missing); first += kStrip) {
    const RowList sources = part<const Index>(missing_rows, first, kStrip);
    const Index end = first + length(sources);
    kernel_->columns(RowList(missing_rows).first(end), sources, strip_rows);
    for (Index s = 0; s < length(sources); ++s) {
      double* const line = out + missing[first + s] * stride;
      for (Index t = 0; t < end; ++t) line[missing[t]] = strip_rows[s][t];
    }
    for (Index t = 0; t < first; ++t) {
      double* const line = out + missing[t] * stride;
      for (Index s = 0; s < length(sources); ++s) line[missing[first + s]] = strip_rows[s][t];
    }
    co_await budget.spend((kernel_->value_cost() + kCopyCost) * end * length(sources));
  }
}

}  // namespace softmargin
