#include <algorithm>
#include <utility>

#include "base/simd.hpp"
#include "kernel/products.hpp"

namespace softmargin {

namespace {

class ExpandedDistances final : public Products {
 public:
  ExpandedDistances(std::unique_ptr<Products> dots, const Matrix& targets, const Matrix& sources, const Kernel& kernel)
      : dots_(std::move(dots)),
        targets_(targets),
        sources_(sources),
        target_norms_(targets.squared_norms()),
        source_norms_(sources.squared_norms()),
        kernel_(kernel),
        needs_differences_(!dots_->is_exact() && !expansion_is_safe(sources, kernel)) {}

  void load(RowList sources) override {
    loaded_ = sources;
    for (Index s = 0; s < length(sources); ++s) loaded_norms_[s] = source_norms_[sources[s]];
    dots_->load(sources);
  }

  [[gnu::flatten]] void fill(RowList targets, double* tile) override {
    dots_->fill(targets, tile);
    const double* const end = loaded_norms_.data() + loaded_.size();
    double* line = tile;
    for (const Index target : targets) {
      const simd::Doubles norm = simd::splat(target_norms_[target]);
      for (const double* norms = loaded_norms_.data(); norms != end; norms += kLanes, line += kLanes) {
        simd::unrolled<kLanes / 2>([&](std::size_t v) {
          const simd::Doubles dot = simd::load(line + 2 * v);
          simd::store(line + 2 * v, simd::max((simd::load(norms + 2 * v) + norm) - (dot + dot), simd::Doubles{}));
        });
      }
    }
    if (needs_differences_) take_differences(targets, tile);
  }

  [[nodiscard]] double cost() const override { return dots_->cost() + (needs_differences_ ? 3 : 0.3); }

 private:
  void take_differences(RowList targets, double* distance) const {
    for (const Index target : targets) {
      for (const Index source : loaded_) {
        if (!(*distance >= kernel_.least_safe_distance(target_norms_[target] + source_norms_[source])))
          *distance = squared_distance(targets_.row(target), sources_.row(source));
        ++distance;
      }
    }
  }

  std::unique_ptr<Products> dots_;
  const Matrix& targets_;
  const Matrix& sources_;
  std::span<const double> target_norms_;
  std::span<const double> source_norms_;
  const Kernel& kernel_;
  bool needs_differences_;
  RowList loaded_;
  std::array<double, KernelMatrix::kBatch> loaded_norms_{};
};

}  // namespace

bool expansion_is_safe(const Matrix& sources, const Kernel& kernel) {
  return std::ranges::none_of(sources.squared_norms(),
                              [&](double norm) { return kernel.least_safe_distance(2 * norm) > 0; });
}

std::unique_ptr<Products> expanded_distances(std::unique_ptr<Products> dots, const Matrix& targets,
                                             const Matrix& sources, const Kernel& kernel) {
  return std::make_unique<ExpandedDistances>(std::move(dots), targets, sources, kernel);
}

}  // namespace softmargin
