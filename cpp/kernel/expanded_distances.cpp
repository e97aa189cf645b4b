// Rounding puts an error of about ε (‖x‖² + ‖z‖²) into the expanded distance, and so one of ε γ (‖x‖² + ‖z‖²) K into
// the Gaussian. That is harmless where the rows are within a few kernel widths of the origin, or where K is next to
// nothing.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/simd.hpp"
#include "kernel/products.hpp"

namespace softmargin {

namespace {

constexpr double kSafeReach = 64;      // γ‖z‖²
constexpr double kNegligibleGap = 40;  // γ‖x − z‖²: exp(−40) is below ε / 50.

class ExpandedDistances final : public Products {
 public:
  ExpandedDistances(std::unique_ptr<Products> dots, const Matrix& targets, const Matrix& sources, double gamma)
      : dots_(std::move(dots)),
        targets_(targets),
        sources_(sources),
        target_norms_(targets.squared_norms()),
        source_norms_(sources.squared_norms()),
        gamma_(gamma),
        any_far_(!expansion_is_safe(sources, gamma)) {}

  void load(RowList sources) override {
    loaded_ = sources;
    dots_->load(sources);
  }

  void fill(RowList targets, Tile& tile) const override {
    dots_->fill(targets, tile);
    const Index count = length(targets);
    std::array<double, kTargets> norms{};
    for (Index t = 0; t < count; ++t) norms[t] = target_norms_[targets[t]];
    for (Index s = 0; s < length(loaded_); ++s) {
      const simd::Doubles source_norm = simd::splat(source_norms_[loaded_[s]]);
      for (Index t = 0; t < count; t += 2) {
        const simd::Doubles dot = simd::load(&tile[s][t]);
        simd::store(&tile[s][t], simd::max((simd::load(&norms[t]) + source_norm) - (dot + dot), simd::Doubles{}));
      }
      if (any_far_) correct(targets, loaded_[s], tile[s]);
    }
  }

  [[nodiscard]] double cost() const override { return dots_->cost() + (any_far_ ? 2 : 0.3); }

 private:
  void correct(RowList targets, Index source, std::span<double> distances) const {
    for (Index t = 0; t < length(targets); ++t) {
      const double reach = gamma_ * (target_norms_[targets[t]] + source_norms_[source]);
      const bool negligible = gamma_ * distances[t] > kNegligibleGap + 0x1p-30 * reach;
      if (reach > 2 * kSafeReach && !negligible) {
        distances[t] = squared_distance(targets_.row(targets[t]), sources_.row(source));
      }
    }
  }

  std::unique_ptr<Products> dots_;
  const Matrix& targets_;
  const Matrix& sources_;
  std::span<const double> target_norms_;
  std::span<const double> source_norms_;
  double gamma_;
  bool any_far_;
  RowList loaded_;
};

}  // namespace

bool expansion_is_safe(const Matrix& sources, double gamma) {
  return std::ranges::none_of(sources.squared_norms(), [&](double norm) { return gamma * norm > kSafeReach; });
}

std::unique_ptr<Products> expanded_distances(std::unique_ptr<Products> dots, const Matrix& targets,
                                             const Matrix& sources, double gamma) {
  return std::make_unique<ExpandedDistances>(std::move(dots), targets, sources, gamma);
}

}  // namespace softmargin
