#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "qp/tableau.hpp"
#include "selection/tally.hpp"
#include "svm/prepared_set.hpp"

namespace softmargin {

struct LeftOut {
  SolveSummary summary;
  /// The rows that a fit to all the others gets wrong, ascending. Also those that no finished fit has settled, so that
  /// an error that was cut short is never too low.
  std::vector<Index> wrong;
  /// Fits of a class pair without a row.
  Index refits = 0;
  /// Of the fit to all rows.
  Index support_count = 0;
};

/// Exact leave-one-out of a classifier, with γ, scaling and weights held at those of all rows. In a convex C-SVC most
/// rows need no refit, and a refit starts from the fit to all rows and stops when its sign is certain.
class LeaveOneOut {
 public:
  LeaveOneOut(TrainingSet set, Settings settings, double cache_share);

  /// For the rows of positive weight whose number is `part` modulo `parts`. Each part may be asked for once.
  Job<LeftOut> run(Index part, Index parts, qp::Progress& progress, Budget& budget);

 private:
  /// The optimum of one pair on all rows, from which its refits start.
  struct Start {
    explicit Start(Problem unstated) : problem(std::move(unstated)), tableau(problem.program) {}

    Problem problem;
    qp::Tableau tableau;
    bool is_stated = false;
  };

  Job<> fit_all_rows(qp::Progress& progress, Budget& budget);
  Job<> vote_from_other_pairs(std::vector<DecisionFunction> functions, Budget& budget);
  Job<> refit_where_needed(RowList rows, LeftOut& result, qp::Progress& progress, Budget& budget);
  Job<Side> refit(Start& start, Index left_out, LeftOut& result, qp::Progress& progress, Budget& budget) const;
  Job<LeftOut> by_brute_force(RowList rows, qp::Progress& progress, Budget& budget) const;
  [[nodiscard]] qp::Options exact() const { return {settings_.tolerance, true, settings_.max_iterations}; }

  TrainingSet set_;
  Settings settings_;
  double cache_share_;
  PreparedSet prepared_;
  std::vector<ClassPair> pairs_;
  VoteTally tally_;
  /// Of the fit to all rows: what all parts start from, and each pair's β.
  LeftOut whole_;
  std::vector<std::vector<double>> betas_;
  /// With two classes it serves all the parts.
  std::optional<Start> start_;
};

}  // namespace softmargin
