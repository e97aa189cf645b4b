#pragma once

#include <array>
#include <memory>
#include <vector>

#include "kernel/single_gaussian.hpp"
#include "qp/subproblem.hpp"

namespace softmargin::qp {

/// SMO as in `run_smo`, on a working set whose gradients and kernel values are in single precision. β stays in double,
/// so its sums and bounds are kept as well as ever. A column is computed when it is first needed.
class SingleSmo {
 public:
  /// Refers to the program and the working set.
  SingleSmo(const Program& program, std::span<const Index> working_set, const KktState& kkt);

  /// Takes steps until the violation is small enough, or `round` has as many as the limit. Returns whether it is.
  bool run(RoundLimits limits, RoundSummary& round);

  /// Where its variables now differ from those of the program.
  [[nodiscard]] std::vector<Change> changes(bool includes_unmoved) const;

 private:
  struct Partner {
    Index index;
    /// That of the constraint.
    float violation;
  };

  void note_bounds(Index a);
  const float* column(Index a, Index in_use);
  Partner choose_partner(const float* riser_column);
  void update_gradient(const float* risen, const float* fallen, float step);

  const Program& program_;
  std::span<const Index> indices_;
  std::vector<Variable> variables_;
  std::vector<Index> positions_;
  Panels panels_;
  Index padded_;
  double column_cost_;
  Index constraint_count_;
  /// The columns are kept in slots, which are reused in turn.
  std::vector<Index> slot_of_;
  std::vector<Index> owner_of_;
  Index next_slot_ = 0;
  /// The lists below, and then the slots.
  static constexpr std::size_t kLists = 2 + 2 * kMostConstraints;
  std::unique_ptr<float[]> floats_;
  float* gradient_;
  float* scores_;
  /// For each constraint, 0 for a variable of its own that can move so, and infinity for any other.
  std::array<float*, kMostConstraints> cannot_rise_{};
  std::array<float*, kMostConstraints> cannot_fall_{};
  /// The one whose turn it is.
  Index constraint_ = 0;
  Index steps_before_turn_ = 0;
  Index riser_ = 0;
};

}  // namespace softmargin::qp
