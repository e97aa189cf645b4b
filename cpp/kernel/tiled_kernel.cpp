#include "kernel/tiled_kernel.hpp"

#include <algorithm>

#include "base/simd.hpp"

namespace softmargin {

void TiledKernel::load(RowList sources) {
  width_ = round_up(length(sources), Products::kLanes);
  for (Index s = 0; s < width_; ++s) loaded_[s] = sources[std::min(s, length(sources) - 1)];
  products_->load(RowList(loaded_).first(width_));
}

void TiledKernel::fill(RowList targets) {
  products_->fill(targets, tile_.data());
  kernel_.apply({tile_.data(), targets.size() * width_}, tile_.data());
}

[[gnu::flatten]] void TiledKernel::columns(RowList targets, RowList sources, std::span<double* const> out) {
  for (Index first = 0; first < length(sources); first += kBatch) {
    const RowList batch = slice(sources, first, kBatch);
    load(batch);
    const std::size_t width = width_;
    for (Index t = 0; t < length(targets); t += Products::kTargets) {
      const RowList some = slice(targets, t, Products::kTargets);
      fill(some);
      for (Index s = 0; s < length(batch); ++s) {
        const double* value = &tile_[s];
        double* to = out[first + s] + t;
        double* const end = to + some.size();
        for (; to + 1 < end; to += 2, value += 2 * width) simd::store(to, simd::Doubles{value[0], value[width]});
        if (to < end) *to = *value;
      }
    }
  }
}

/// Fills the tile, and adds each of its lines, weighted by the sources' coefficients, to that target's sum.
[[gnu::flatten]] void TiledKernel::add_at_targets(RowList targets, const double* coefficients, double* out) {
  fill(targets);
  const double* line = tile_.data();
  const double* const end = coefficients + width_;
  for (double& total : std::span(out, targets.size())) {
    simd::Doubles sum{};
    for (const double* c = coefficients; c != end; c += Products::kLanes, line += Products::kLanes) {
      const auto term = [&](std::size_t v) { return simd::load(c + 2 * v) * simd::load(line + 2 * v); };
      sum += (term(0) + term(1)) + (term(2) + term(3));
    }
    total += simd::sum(sum);
  }
}

/// Adds the lines of a whole batch's tile, weighted by the targets' coefficients, to the sums of the sources.
[[gnu::flatten]] void TiledKernel::add_at_sources(std::span<const double> coefficients, double* out) const {
  std::array<simd::Doubles, kBatch / 2> sums{};
  const double* line = tile_.data();
  for (const double coefficient : coefficients) {
    simd::unrolled<kBatch / 2>([&](std::size_t v) { sums[v] += coefficient * simd::load(line + 2 * v); });
    line += kBatch;
  }
  simd::unrolled<kBatch / 2>([&](std::size_t v) { simd::store(out + 2 * v, simd::load(out + 2 * v) + sums[v]); });
}

Job<> TiledKernel::accumulate(RowList targets, Expansion expansion, std::span<double> out, Budget& budget) {
  constexpr Index kTargets = 1024;  // They stay in the processor's second cache while all the sources pass.
  // Among these leading rows, a batch meets only the targets up to itself, and the earlier ones act on it in return.
  const Index mirrored = targets.data() == expansion.sources.data() ? expansion.size() / kBatch * kBatch : 0;
  for (Index first = 0; first < length(targets); first += kTargets) {
    const Index end = std::min(first + kTargets, length(targets));
    for (Index s = end <= mirrored ? first : 0; s < expansion.size(); s += kBatch) {
      const Expansion terms = expansion.slice(s, kBatch);
      std::array<double, kBatch> coefficients{};
      std::ranges::copy(terms.coefficients, coefficients.begin());
      load(terms.sources);
      const auto add = [&](Index from, Index to, bool acts_in_return) {
        for (Index t = std::max(from, first); t < std::min(to, end); t += Products::kTargets) {
          const RowList some = slice(targets.first(std::min(to, end)), t, Products::kTargets);
          add_at_targets(some, coefficients.data(), &out[t]);
          if (acts_in_return) add_at_sources(expansion.coefficients.subspan(t, some.size()), &out[s]);
        }
      };
      if (s < mirrored) {
        add(0, s, true);
        add(s, s + kBatch, false);
      }
      add(s < mirrored ? mirrored : 0, end, false);
      co_await budget.spend(accumulate_cost(end - first, terms.size()));
    }
  }
}

}  // namespace softmargin
