#include "kernel/gram.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/simd.hpp"

namespace softmargin {

namespace {

constexpr double kReadCost = 0.3;  // Of a cached value.
constexpr double kCopyCost = 0.7;  // Of a value on its way into a block.

/// Up to this cost, a value is computed sooner than it is picked out of a long column in main memory.
constexpr double kCheapValue = 3;
/// From this cost on, it pays even to seek each value in a column of its own.
constexpr double kDearValue = 12;

/// With fewer, finding the equal rows of a list takes as long as their values would.
constexpr Index kSourcesToMerge = 32;

/// line[place] = a value, for each of the places in turn. The values lie `step` apart.
[[gnu::flatten]] void scatter(const double* values, Index step, RowList places, double* line) {
  Index at = 0;
#pragma GCC unroll 4
  for (const Index place : places) {
    line[place] = values[at];
    at += step;
  }
}

/// Of a user's function nothing is known. Its diagonal is the bound if it is positive semidefinite, and the first row
/// stands in for the others if not.
double sampled_magnitude(KernelMatrix& matrix, Index row) {
  const ColumnBuffer values(1, 2);
  matrix.columns(std::array{row, 0}, {&row, 1}, values.columns);
  return std::sqrt(std::max(std::abs(values.columns[0][0]), std::abs(values.columns[0][1])));
}

}  // namespace

Gram::Gram(KernelPointer kernel, const Matrix& rows, CacheSize cache_size)
    : kernel_(std::move(kernel)),
      rows_(rows),
      matrix_(make_kernel_matrix(*kernel_, rows, rows)),
      magnitudes_(rows.rows()),
      dimension_(kernel_->dimension(rows.cols())),
      cache_size_(cache_size),
      cache_(rows.rows(), cache_bytes()) {
  for (Index r = 0; r < rows.rows(); ++r) {
    magnitudes_[r] =
        kernel_->takes(KernelArgument::rows) ? sampled_magnitude(*matrix_, r) : kernel_->magnitude(rows.row(r));
  }
}

bool Gram::is_worth_caching(Index rows) const {
  // Long columns of cheap values take longer to store than to compute again for the few rows that shrinking leaves.
  constexpr double kRowsPerUnitOfCost = 5000;
  return !matrix_->has_shortcut() && rows <= kRowsPerUnitOfCost * matrix_->value_cost() && has_room_for(rows, rows / 8);
}

bool Gram::has_room_for(Index rows, Index columns) const {
  return static_cast<double>(rows) * columns * sizeof(double) <= cache_size_.total_bytes;
}

double Gram::accumulate_cost(bool cached, Index targets, Index sources, Precision precision) {
  const double direct = precision == Precision::single ? single().rows().value_cost() * targets * sources
                                                       : matrix_->accumulate_cost(targets, sources);
  return cached ? std::min(direct, static_cast<double>(targets) * sources) : direct;
}

double Gram::block_cost(bool cached, Index size) const {
  return square(size) * (kCopyCost + matrix_->value_cost() / (cached ? 8 : 2));
}

bool Gram::has_single_precision() const {
  // In more dimensions most rows are support vectors, whose values are needed in double precision anyway. Single
  // precision takes every zero as a value, so it does not serve very sparse rows either.
  constexpr Index kMostSingleCols = 128;
  return has_single_form(*kernel_) &&
         rows_.cols() <= std::min<double>(kMostSingleCols, 16 * matrix_->accumulate_cost(1, 1));
}

SingleGram& Gram::single() {
  if (!single_) single_ = std::make_unique<SingleGram>(*kernel_, rows_, cache_);
  return *single_;
}

Job<> Gram::accumulate(std::span<const CacheGroup> groups, Expansion expansion, std::span<double> out, Budget& budget,
                       Precision precision) {
  // The linear kernel has no time to gain, and a precomputed one has all its values to compare.
  const bool may_merge =
      expansion.size() >= kSourcesToMerge && !sums_precisely() && !kernel_->takes(KernelArgument::stored_value);
  for (const CacheGroup& group : groups) {
    const std::span<double> sums = out.first(group.rows.size());
    out = out.subspan(sums.size());
    if (expansion.size() == 0) break;
    const bool is_cached = group.id != CacheGroup::kUncached && !matrix_->has_shortcut();
    if (!is_cached && may_merge && has_equal_rows()) {
      co_await accumulate_merged(group.rows, expansion, sums, budget, precision);
    } else if (precision == Precision::single) {
      co_await single().accumulate(group, expansion, sums, budget);
    } else if (is_cached) {
      co_await accumulate_cached(group, expansion, sums, budget);
    } else {
      co_await matrix_->accumulate(group.rows, expansion, sums, budget);
    }
  }
}

bool Gram::has_equal_rows() {
  if (!equal_rows_) equal_rows_ = std::make_unique<EqualRows>(rows_);
  return equal_rows_->any();
}

/// Equal sources become one term, and equal targets share one sum. Tables of categories have many of both.
Job<> Gram::accumulate_merged(RowList all_targets, Expansion expansion, std::span<double> out, Budget& budget,
                              Precision precision) {
  const DistinctRows targets = equal_rows_->distinct(all_targets);
  const DistinctRows sources = equal_rows_->distinct(expansion.sources);
  std::vector<double> coefficients(sources.rows.size());
  for (Index s = 0; s < expansion.size(); ++s) coefficients[sources.places[s]] += expansion.coefficients[s];
  const bool is_mirrored = all_targets.data() == expansion.sources.data();
  const Expansion merged{RowList((is_mirrored ? targets : sources).rows).first(coefficients.size()), coefficients};
  std::vector<double> sums(targets.rows.size());
  if (precision == Precision::single) {
    co_await single().accumulate({.rows = targets.rows}, merged, sums, budget);
  } else {
    co_await matrix_->accumulate(targets.rows, merged, sums, budget);
  }
  for (Index t = 0; t < length(out); ++t) out[t] += sums[targets.places[t]];
}

Job<> Gram::accumulate_cached(CacheGroup group, Expansion expansion, std::span<double> out, Budget& budget) {
  const Index together = cache_.columns_that_fit(group);
  for (Index first = 0; first < expansion.size(); first += together) {
    const Expansion terms = expansion.slice(first, together);
    std::vector<const double*> columns(terms.size());
    for (Index s = 0; s < terms.size(); ++s)
      columns[s] = static_cast<const double*>(cache_.find(group, terms.sources[s], Precision::full));

    // A column is filled as soon as it has its slot, so a job that is dropped in a pause leaves the cache sound.
    for (Index s = 0; s < terms.size();) {
      std::array<Index, KernelMatrix::kBatch> sources{};
      std::array<double*, KernelMatrix::kBatch> fresh{};
      Index count = 0;
      for (; s < terms.size() && count < KernelMatrix::kBatch; ++s) {
        if (columns[s] != nullptr) continue;
        sources[count] = terms.sources[s];
        columns[s] = fresh[count++] = static_cast<double*>(cache_.insert(group, terms.sources[s], Precision::full));
      }
      if (count > 0) compute_columns(group, RowList(sources).first(count), fresh);
      co_await budget.spend(matrix_->value_cost() * length(out) * count);
    }
    add_columns(columns, terms.coefficients, out);
    co_await budget.spend(kReadCost * length(out) * terms.size());
  }
}

/// K is symmetric, so a dear value is first sought in the column of its target. With most rows support vectors, that
/// halves the work.
[[gnu::flatten]] void Gram::compute_columns(const CacheGroup& group, RowList sources, std::span<double* const> out) {
  if (matrix_->value_cost() < kDearValue || kernel_->takes(KernelArgument::stored_value)) {
    matrix_->columns(group.rows, sources, out);
    return;
  }
  std::array<std::array<Index, 2>, KernelMatrix::kBatch> places{};
  std::array<bool, 2> is_needed{};
  for (Index s = 0; s < length(sources); ++s) {
    places[s] = cache_.place_of(sources[s], group);
    is_needed[places[s][0]] = true;
  }
  const std::vector<Index> missing = indices_where(length(group.rows), [&](Index t) {
    const std::array parts = cache_.peek_parts(group.rows[t]);
    // The columns of the sources have their slots already, but no values yet.
    if ((is_needed[0] && parts[0] == nullptr) || (is_needed[1] && parts[1] == nullptr) ||
        std::ranges::find(sources, group.rows[t]) != sources.end())
      return true;
    // The loop is kept short, so that its loads wait for main memory together.
    simd::in_strides(length(sources), 1, [&](Index s) { out[s][t] = parts[places[s][0]][places[s][1]]; });
    return false;
  });
  std::vector<Index> missing_rows(missing.size());
  std::ranges::transform(missing, missing_rows.begin(), [&](Index t) { return group.rows[t]; });
  const ColumnBuffer values(length(sources), length(missing));
  matrix_->columns(missing_rows, sources, values.columns);
  for (Index s = 0; s < length(sources); ++s) scatter(values.columns[s], 1, missing, out[s]);
}

/// Reads one row of a block from the cache, if all of it is there.
bool Gram::read_from_cache(const GroupPlaces& places, Index source, double* out) {
  return places.gather(out, [&](const CacheGroup& group) {
    return static_cast<const double*>(cache_.peek(group.id, source, Precision::full));
  });
}

Job<> Gram::block(std::span<const CacheGroup> groups, std::span<const Index> positions, double* out, std::size_t stride,
                  Budget& budget) {
  const GroupPlaces places(groups, positions);
  if (groups.size() > 1 && groups[0].id != CacheGroup::kUncached && matrix_->value_cost() >= kDearValue &&
      positions.size() == groups[0].rows.size() + groups[1].rows.size()) {
    // The block of a whole class pair is all its columns, whose parts within a class serve other pairs too. An
    // expansion over all the rows brings them into the cache.
    std::vector<Index> rows(positions.size());
    for (Index a = 0; a < length(rows); ++a) rows[a] = places.row(a);
    const std::vector<double> zeros(rows.size());
    std::vector<double> sums(rows.size());
    co_await accumulate(groups, {rows, zeros}, sums, budget);
  }
  std::vector<Index> known;
  std::vector<Index> missing;
  std::vector<Index> missing_rows;
  for (Index a = 0; a < length(positions); ++a) {
    const Index row = places.row(a);
    if (matrix_->value_cost() > kCheapValue && read_from_cache(places, row, out + a * stride)) {
      known.push_back(a);
    } else {
      missing.push_back(a);
      missing_rows.push_back(row);
    }
  }
  for (const Index a : missing) {
    for (const Index b : known) out[a * stride + b] = out[b * stride + a];
  }
  co_await budget.spend(kCopyCost * length(known) * length(positions));

  // What is left is symmetric: compute strips of its lower triangle, and write each value twice.
  constexpr Index kStrip = 2 * KernelMatrix::kBatch;
  const Index strip_stride = length(missing) | 1;
  const ColumnBuffer strip(kStrip, strip_stride);
  for (Index first = 0; first < length(missing); first += kStrip) {
    const RowList sources = slice<const Index>(missing_rows, first, kStrip);
    const Index end = first + length(sources);
    matrix_->columns(RowList(missing_rows).first(end), sources, strip.columns);
    for (Index s = first; s < end; ++s)
      scatter(strip.columns[s - first], 1, RowList(missing).first(end), out + missing[s] * stride);
    for (Index t = 0; t < first; ++t)
      scatter(strip.columns[0] + t, strip_stride, {&missing[first], sources.size()}, out + missing[t] * stride);
    co_await budget.spend((matrix_->value_cost() + kCopyCost) * end * length(sources));
  }
}

}  // namespace softmargin
