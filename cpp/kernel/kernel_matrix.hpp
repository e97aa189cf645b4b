#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/job.hpp"
#include "base/lists.hpp"
#include "data/matrix.hpp"
#include "kernel/kernel.hpp"

namespace softmargin {

/// The function Σ coefficient × K(·, source).
struct Expansion {
  RowList sources;
  std::span<const double> coefficients;

  [[nodiscard]] Index size() const { return length(sources); }
  /// At most `count` of its terms, from `first` on.
  [[nodiscard]] Expansion slice(Index first, Index count) const;
};

/// Room for some columns, end to end.
class ColumnBuffer {
 public:
  ColumnBuffer(Index count, Index column_length);

  std::vector<double*> columns;

 private:
  std::unique_ptr<double[]> values_;  // A vector would fill it with zeros first.
};

/// K(target, source) between the rows of two matrices, which are one and the same in training. Values are computed
/// when they are asked for, in double precision, and a value has the same bits in whichever block it is computed.
class KernelMatrix {
 public:
  /// Sources are best asked for in multiples of this. Their sums take half of the vector registers.
  static constexpr Index kBatch = 16;

  KernelMatrix() = default;
  KernelMatrix(const KernelMatrix&) = delete;
  KernelMatrix& operator=(const KernelMatrix&) = delete;
  virtual ~KernelMatrix() = default;

  /// out[s][t] = K(targets[t], sources[s]).
  virtual void columns(RowList targets, RowList sources, std::span<double* const> out) = 0;

  /// out[t] += the expansion at targets[t]. If the list of targets begins with the very list of sources, symmetry may
  /// save half of the values between those.
  virtual Job<> accumulate(RowList targets, Expansion expansion, std::span<double> out, Budget& budget);

  /// The work of one value in `columns`.
  [[nodiscard]] virtual double value_cost() const = 0;

  /// The work of `accumulate`.
  [[nodiscard]] virtual double accumulate_cost(double targets, double sources) const {
    return targets * sources * value_cost();
  }

  /// Whether `accumulate` beats reading stored columns, so that a cache is of no use.
  [[nodiscard]] virtual bool has_shortcut() const { return false; }

  /// A target and a source for which a user's function gave no finite value, if there were any.
  [[nodiscard]] virtual std::optional<std::array<Index, 2>> failed_pair() const { return std::nullopt; }
};

/// out += Σ coefficients[s] × columns[s], four terms at a time.
void add_columns(std::span<const double* const> columns, std::span<const double> coefficients, std::span<double> out);

/// The fastest way to compute this kernel on these rows, chosen by their layout and values. It refers to all three.
/// For a precomputed kernel the targets hold the values, and a source is one of their columns.
std::unique_ptr<KernelMatrix> make_kernel_matrix(const Kernel& kernel, const Matrix& targets, const Matrix& sources);

}  // namespace softmargin
