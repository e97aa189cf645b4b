#pragma once

#include <vector>

#include "model/trainer.hpp"
#include "selection/ballot.hpp"

namespace softmargin {

struct LeftOut {
  Outcome outcome;
  /// The rows that a fit to all the others gets wrong, ascending. After a stop, also those not yet settled.
  std::vector<Index> wrong;
  /// Fits of a class pair without a row.
  Index refits = 0;
  /// Of the fit to all rows.
  Index support_count = 0;
};

/// Exact leave-one-out, with γ, scaling and weights held at those of all rows. Most rows need no refit, and a refit
/// starts from the fit to all rows and stops when its sign is certain.
class LeaveOneOut {
 public:
  LeaveOneOut(TrainingSet set, Settings settings, double cache_share);

  /// For the rows of positive weight whose number is `part` modulo `parts`. Each part may be asked for once.
  Task<LeftOut> run(Index part, Index parts, Progress& progress, Budget& budget);

 private:
  Task<> fit_all_rows(Progress& progress, Budget& budget);
  Task<> vote_from_other_pairs(std::vector<PairFunction> pairs, Budget& budget);
  Task<> refit_where_needed(RowList rows, LeftOut& result, Progress& progress, Budget& budget);
  Task<Side> refit(PairProblem problem, Index place, LeftOut& result, Progress& progress, Budget& budget) const;
  Task<LeftOut> by_brute_force(RowList rows, Progress& progress, Budget& budget) const;
  [[nodiscard]] SolverOptions exact() const { return {settings_.tolerance, Polish::always, settings_.max_iterations}; }

  TrainingSet set_;
  Settings settings_;
  double cache_share_;
  Trainer trainer_;
  Ballots ballots_;
  /// Of the fit to all rows: what all parts start from, and each pair's α.
  LeftOut whole_;
  std::vector<std::vector<double>> alphas_;
};

}  // namespace softmargin
