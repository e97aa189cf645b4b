#pragma once

#include <cstdint>
#include <vector>

#include "qp/program.hpp"

namespace softmargin::qp {

/// The kernel of a program, bordered by its one constraint. That matrix maps β and the bias, whose index is the last,
/// to the decision values and Σ β. To sweep an index (Goodnight, 1979) exchanges its input and its output: the decision
/// value is then given, and −β follows. A second sweep undoes that.
///
/// A sweep changes the matrix by rank one, and is kept as that change, so only the columns in use are ever computed.
/// That form loses digits unless the entries are near 1, so the kernel and the decision values are divided by `scale`.
class Tableau {
 public:
  /// Refers to the program, which has one variable for each row and a positive semidefinite kernel.
  explicit Tableau(const Program& program)
      : program_(program),
        scale_(square(program.largest_magnitude())),
        is_swept_(program.size() + 1),
        base_columns_(is_swept_.size()) {}

  [[nodiscard]] const Program& program() const { return program_; }
  /// A bound on the kernel's values.
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] Index size() const { return length(is_swept_); }
  [[nodiscard, gnu::always_inline]] bool is_swept(Index index) const { return is_swept_[index] != 0; }
  [[nodiscard]] bool has_base() const { return base_size_ > 0; }

  /// How the other outputs change with one input.
  [[nodiscard]] std::vector<double> column(Index index);

  void sweep(Index index);

  /// A bound on the work of a column or a sweep.
  [[nodiscard]] double cost() const;

  /// Brings a column up to date with the last sweep.
  void update(Index index, std::vector<double>& column) const { apply(length(sweeps_) - 1, 1, index, column); }

  /// Makes the sweeps so far the base. The columns of the base are kept while there is room.
  void set_base() { base_size_ = length(sweeps_); }
  void return_to_base();

 private:
  /// It takes u uᵀ / pivot from the matrix.
  struct Sweep {
    Index index;
    double pivot;
    std::vector<double> u;
  };

  void apply(Index first, Index count, Index index, std::vector<double>& column) const;

  const Program& program_;
  double scale_;
  std::vector<std::uint8_t> is_swept_;
  std::vector<Sweep> sweeps_;
  Index base_size_ = 0;
  std::vector<std::vector<double>> base_columns_;
  double kept_bytes_ = 0;
};

}  // namespace softmargin::qp
