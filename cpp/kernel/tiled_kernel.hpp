#pragma once

#include <array>
#include <memory>
#include <utility>

#include "kernel/products.hpp"

namespace softmargin {

/// The general way: a tile of products, then the formula on all of it.
class TiledKernel : public KernelMatrix {
 public:
  TiledKernel(const Kernel& kernel, std::unique_ptr<Products> products)
      : kernel_(kernel), products_(std::move(products)) {}

  void columns(RowList targets, RowList sources, std::span<double* const> out) override;
  Job<> accumulate(RowList targets, Expansion expansion, std::span<double> out, Budget& budget) override;

  [[nodiscard]] double value_cost() const override { return products_->cost() + kernel_.properties.cost; }

 private:
  void load(RowList sources);
  void fill(RowList targets);
  void add_at_targets(RowList targets, const double* coefficients, double* out);
  void add_at_sources(std::span<const double> coefficients, double* out) const;

  const Kernel& kernel_;
  std::unique_ptr<Products> products_;
  /// The loaded sources, with the last repeated up to `width_`.
  std::array<Index, kBatch> loaded_{};
  Index width_ = 0;
  std::array<double, std::size_t{Products::kTargets} * kBatch> tile_{};
};

}  // namespace softmargin
