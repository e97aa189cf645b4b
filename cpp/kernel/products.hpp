#pragma once

#include <memory>

#include "kernel/kernel_matrix.hpp"

namespace softmargin {

/// The part of a kernel that touches the features: one number for each pair of a target and a source, in tiles that fit
/// the processor's first cache. Features are summed in ascending order, so the numbers are exactly symmetric.
class Products {
 public:
  static constexpr Index kTargets = 64;
  /// The sources are loaded in multiples of this.
  static constexpr Index kLanes = KernelMatrix::kBatch / 2;

  Products() = default;
  Products(const Products&) = delete;
  Products& operator=(const Products&) = delete;
  virtual ~Products() = default;

  /// Takes a batch of sources or half of one, for the calls of `fill` that follow.
  virtual void load(RowList sources) = 0;

  /// tile[t × sources + s] for the loaded sources and up to `kTargets` targets. It may write a line more, to make their
  /// number even.
  virtual void fill(RowList targets, double* tile) = 0;

  /// The work of one number.
  [[nodiscard]] virtual double cost() const = 0;

  /// Whether the numbers are free of rounding.
  [[nodiscard]] virtual bool is_exact() const { return false; }
};

/// x·z between dense matrices of one width.
std::unique_ptr<Products> dense_dots(const Matrix& targets, const Matrix& sources);

/// ‖x − z‖², from differences, between dense matrices of one width.
std::unique_ptr<Products> dense_distances(const Matrix& targets, const Matrix& sources);

/// x·z between any two matrices, in time proportional to the targets' stored entries.
std::unique_ptr<Products> sparse_dots(const Matrix& targets, const Matrix& sources);

/// The same for four features at a time, if all are small whole numbers. Null if not, or if the rows are too few to
/// gain from it.
std::unique_ptr<Products> whole_number_dots(const Matrix& targets, const Matrix& sources);

/// Whichever of the two ways to x·z suits these matrices.
std::unique_ptr<Products> dots(const Matrix& targets, const Matrix& sources);

/// ‖x − z‖² as ‖x‖² + ‖z‖² − 2 x·z. Where cancellation would show in the kernel, it takes differences instead.
std::unique_ptr<Products> expanded_distances(std::unique_ptr<Products> dots, const Matrix& targets,
                                             const Matrix& sources, const Kernel& kernel);

/// Whether `expanded_distances` is accurate for these sources with no help from differences.
bool expansion_is_safe(const Matrix& sources, const Kernel& kernel);

}  // namespace softmargin
