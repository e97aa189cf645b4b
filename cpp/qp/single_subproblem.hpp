#pragma once

#include <array>
#include <memory>
#include <vector>

#include "kernel/single_kernel.hpp"
#include "qp/kkt_state.hpp"

namespace softmargin::qp {

/// A `Subproblem` whose gradients and kernel values are in single precision. β stays in double, so its sums and bounds
/// are kept as well as ever. A column is computed when it is first needed.
class SingleSubproblem {
 public:
  static constexpr Index kNone = -1;

  /// Refers to the program and the working set.
  SingleSubproblem(const Program& program, std::span<const Index> working_set, const KktState& kkt);

  [[nodiscard]] Index size() const { return length(variables); }

  /// K(a, b) − ½K(a, a) − ½K(b, b), which is minus half the curvature towards each other variable b. While Σ β stays as
  /// it is, it changes the gradients as K does, but for a shift of them all. The column of `in_use` stays where it is.
  [[gnu::always_inline]] const float* column(Index a, Index in_use = kNone) {
    return column_of_[a] != nullptr ? column_of_[a] : load_column(a, in_use);
  }

  /// After a variable has moved.
  void note_bounds(Index a);

  /// Where its variables now differ from those of the program.
  [[nodiscard]] std::vector<Change> changes(bool includes_unmoved) const;

  std::vector<Variable> variables;
  const Index constraint_count;
  /// The length of a column, and of the lists below.
  const Index padded_size;
  /// The work of a column that is new.
  const double column_cost;
  float* gradient;
  /// Room for a number for each variable.
  float* scratch;
  /// For each constraint, 0 for a variable of its own that can move so, and infinity for any other.
  std::array<float*, kMostConstraints> cannot_rise{};
  std::array<float*, kMostConstraints> cannot_fall{};

 private:
  const float* load_column(Index a, Index in_use);
  void fill_column(Index row, float* values) const;

  const Program& program_;
  std::span<const Index> indices_;
  GroupPlaces places_;
  Panels panels_;
  /// ½K(a, a), unless the offset of the values is that already.
  std::vector<float> half_diagonal_;
  /// The columns are kept in slots, which are reused in turn.
  std::vector<const float*> column_of_;
  std::vector<Index> owner_of_;
  Index next_slot_ = 0;
  /// The lists above, and then the slots.
  static constexpr std::size_t kLists = 2 + 2 * kMostConstraints;
  std::unique_ptr<float[]> floats_;
};

}  // namespace softmargin::qp
