#pragma once

#include <memory>
#include <vector>

#include "solver/survey.hpp"

namespace softmargin {

/// Shelves the variables that sit at a bound and show no wish to leave it, so that a step need not update their sums.
/// What remains is a smaller dual, which may shrink in its turn. When a level is restored, its shelved rows catch up
/// with the net change of each variable, however often that variable has moved.
class Shrinking {
 public:
  explicit Shrinking(Dual& whole) : whole_(whole) {}

  [[nodiscard]] Dual& active() { return levels_.empty() ? whole_ : levels_.back()->dual; }
  [[nodiscard]] bool is_shrunk() const { return !levels_.empty(); }

  /// Starts a level, if enough variables can be shelved. `work` is all that the solver has done so far.
  bool shrink(const Survey& survey, double work);

  /// Whether so much work has gone into this level that a look at the shelved variables is cheap beside it.
  [[nodiscard]] bool is_review_due(double work) const;

  /// Ends a level. Returns the work.
  Task<double> restore(Budget& budget);

 private:
  struct Level {
    Level(Dual& larger, std::vector<Index> kept, double work);
    [[nodiscard]] double restore_cost() const;

    Dual& parent;
    /// Where its variables are in the parent.
    std::vector<Index> places;
    std::vector<Index> rows;
    Dual dual;
    double work_at_start;
  };

  Dual& whole_;
  std::vector<std::unique_ptr<Level>> levels_;
};

}  // namespace softmargin
