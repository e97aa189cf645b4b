#pragma once

#include <memory>
#include <vector>

#include "qp/kkt_state.hpp"
#include "qp/restriction.hpp"

namespace softmargin::qp {

/// Leaves out the variables that sit at a bound and violate nothing, so that a step need not update their gradients
/// (Joachims, 1999). What remains is a smaller program, which may shrink in its turn. When a level is restored, the
/// rows that it left out catch up with the net change of each variable, however often that variable has moved.
///
/// Early on nearly all variables violate, and many rounds are needed to take in even a sample of them. A level then
/// keeps only the free ones and such a sample.
class Shrinking {
 public:
  Shrinking(Program& whole, Budget& budget) : whole_(whole), budget_(budget) {}

  [[nodiscard]] Program& active() { return levels_.empty() ? whole_ : levels_.back()->program; }
  [[nodiscard]] bool is_shrunk() const { return !levels_.empty(); }

  /// Changes of the active program, as changes of the whole.
  [[nodiscard]] std::vector<Change> in_whole(std::vector<Change> changes) const;

  /// Starts a level, if enough variables can be left out. `work` is all that the solver has done so far.
  bool shrink(const KktState& kkt, double work);

  /// Whether the violation of a sample has halved, or so much work has gone into this level that a look at the others
  /// is cheap beside it. It is also due while there is still time for all rows to catch up.
  [[nodiscard]] bool is_restore_due(const KktState& kkt, double work) const;

  /// For how many more variables there is time to move, and to pass the changes on to every row.
  [[nodiscard]] double affordable_moves() const;

  /// Ends a level. Returns the work.
  Job<double> restore();

 private:
  struct Level : Restriction {
    Level(Program& larger, std::vector<Index> kept, double work, double violation)
        : Restriction(larger, std::move(kept)), work_at_start(work), enough(violation) {}
    [[nodiscard]] Index moved_count() const;
    [[nodiscard]] double restore_cost() const;

    double work_at_start;
    /// The violation at which a sample ends.
    double enough;
  };

  Program& whole_;
  Budget& budget_;
  std::vector<std::unique_ptr<Level>> levels_;
};

}  // namespace softmargin::qp
