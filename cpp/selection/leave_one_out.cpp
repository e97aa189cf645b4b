#include "selection/leave_one_out.hpp"

#include <algorithm>
#include <utility>

#include "qp/active_set.hpp"
#include "qp/kkt_state.hpp"
#include "qp/removal_path.hpp"
#include "qp/start.hpp"
#include "qp/thresholds.hpp"
#include "selection/folds.hpp"
#include "svm/prediction.hpp"
#include "svm/vote.hpp"

namespace softmargin {

LeaveOneOut::LeaveOneOut(TrainingSet set, Settings settings, double cache_share)
    : set_(std::move(set)),
      settings_(std::move(settings)),
      cache_share_(cache_share),
      prepared_(set_, settings_, cache_share),
      pairs_(class_pairs(set_.class_count)),
      tally_(set_.class_of, set_.class_count) {}

Job<LeftOut> LeaveOneOut::run(Index part, Index parts, qp::Progress& progress, Budget& budget) {
  std::vector<Index> rows =
      indices_where(set_.rows.rows(), [&](Index row) { return row % parts == part && set_.sample_weights[row] > 0; });
  if (!prepared_.kernel()->properties.is_positive_semidefinite || settings_.hyperparameters.nu) {
    co_return co_await by_brute_force(rows, progress, budget);
  }

  if (betas_.empty()) co_await fit_all_rows(progress, budget);
  LeftOut result = whole_;
  if (result.summary.failure) co_return result;
  // Every shortcut and every refit builds on the optimum of all rows.
  if (result.summary.status == Status::optimal) {
    co_await refit_where_needed(rows, result, progress, budget);
    std::erase_if(rows, [&](Index row) { return tally_.winner(row) == Side::own; });
  }
  result.wrong = std::move(rows);
  co_return result;
}

Job<> LeaveOneOut::fit_all_rows(qp::Progress& progress, Budget& budget) {
  std::vector<DecisionFunction> functions;
  for (const ClassPair pair : pairs_) {
    Problem problem = prepared_.problem(pair);
    SolveSummary summary;
    summary.failure = co_await problem.state(prepared_.weighting(), settings_.hyperparameters, {}, budget);
    if (!summary.failure) summary = co_await problem.solve(exact(), progress, budget);
    whole_.summary.include(summary);
    betas_.push_back(problem.program.beta_by_row());
    if (summary.failure) co_return;

    functions.push_back(prepared_.function_of(problem, problem.answer(summary)));
    const std::vector<Side> sides = sides_without_refit(problem.program);
    for (Index n = 0; n < length(sides); ++n) {
      tally_.note(problem.rows[n], problem.examples.y[n] > 0 ? pair.negative : pair.positive, sides[n]);
    }
  }
  whole_.support_count = length(support_of(functions, set_.rows.rows()));
  if (pairs_.size() > 1 && whole_.summary.status == Status::optimal)
    co_await vote_from_other_pairs(std::move(functions), budget);
}

Job<> LeaveOneOut::vote_from_other_pairs(std::vector<DecisionFunction> functions, Budget& budget) {
  const DecisionCallback add_votes = [&](Index row, std::span<const double> decisions) {
    for (Index k = 0; k < length(pairs_); ++k) {
      const bool is_own = set_.class_of[row] == pairs_[k].negative || set_.class_of[row] == pairs_[k].positive;
      if (!is_own) tally_.add_vote(row, vote(pairs_[k], decisions[k]));
    }
  };
  const Predictor predictor = prepared_.predictor_of(std::move(functions), &set_.rows);
  const std::vector<Index> rows = indices_below(set_.rows.rows());
  whole_.summary.failure = co_await decide_rows(predictor, set_.rows, rows, add_votes, budget);
}

Job<> LeaveOneOut::refit_where_needed(RowList rows, LeftOut& result, qp::Progress& progress, Budget& budget) {
  for (Index k = 0; k < length(pairs_); ++k) {
    if (!start_ || pairs_.size() > 1) start_.emplace(prepared_.problem(pairs_[k]));
    Problem& problem = start_->problem;
    for (Index n = 0; n < length(problem.rows); ++n) {
      const Index row = problem.rows[n];
      const Index other_class = problem.examples.y[n] > 0 ? pairs_[k].negative : pairs_[k].positive;
      if (!tally_.is_open(row, other_class) || !std::ranges::binary_search(rows, row) ||
          tally_.winner(row) != Side::unknown)
        continue;
      if (budget.stopped()) {
        result.summary.include({Status::limit});
        co_return;
      }
      if (!std::exchange(start_->is_stated, true))
        co_await problem.state(prepared_.weighting(), settings_.hyperparameters, betas_[k], budget);
      tally_.note(row, other_class, co_await refit(*start_, n, result, progress, budget));
    }
  }
}

Job<Side> LeaveOneOut::refit(Start& start, Index left_out, LeftOut& result, qp::Progress& progress,
                             Budget& budget) const {
  std::vector<double> guess = co_await qp::follow_removal_path(start.tableau, left_out, budget);
  Problem problem = start.problem;
  problem.program.variables[left_out].lower = problem.program.variables[left_out].upper = 0;
  co_await qp::start_from(problem.program, std::move(guess), budget);
  constexpr double kBookkeeping = 100;
  co_await budget.spend(kBookkeeping * problem.program.size());
  result.refits += 1;
  if (const Side side = side_by_gap(problem.program, left_out); side != Side::unknown) co_return side;
  // Where SMO took long over all rows, it is quicker to let the exact finish take over early than to wait for the gap.
  constexpr double kStepCost = 800;
  const Index free_count = qp::KktState(problem.program).free_count;
  const double smo_cost = kStepCost * static_cast<double>(whole_.summary.iterations) / length(pairs_);
  const bool finishes_early = smo_cost > qp::active_set_cost(2 * free_count, free_count, kInfinity);
  for (const double tolerance : {finishes_early ? qp::kFinishingViolation : 3e-3, 1e-5}) {
    const qp::Options rough{tolerance, finishes_early, settings_.max_iterations};
    result.summary.iterations += (co_await problem.solve(rough, progress, budget)).iterations;
    if (const Side side = side_by_gap(problem.program, left_out); side != Side::unknown) co_return side;
  }
  SolveSummary summary = co_await problem.solve(exact(), progress, budget);
  result.summary.include(summary);
  if (summary.status != Status::optimal) co_return Side::unknown;
  const bool is_positive = vote({0, 1}, problem.program.k_beta[left_out] + problem.answer(summary).bias) == 1;
  co_return is_positive == (problem.examples.y[left_out] > 0) ? Side::own : Side::other;
}

/// No shortcut holds for an indefinite kernel or a ν-SVC. Each row is a split, of rows that are scaled beforehand.
Job<LeftOut> LeaveOneOut::by_brute_force(RowList rows, qp::Progress& progress, Budget& budget) const {
  TrainingSet scaled = set_;
  if (settings_.scaling != Scaling::none) scaled.rows = prepared_.feature_map().apply(std::move(scaled.rows));
  Settings fixed = settings_;
  fixed.scaling = Scaling::none;
  fixed.probability = false;
  fixed.class_weights = prepared_.weighting().class_weights();
  FoldFitter fitter(std::move(scaled), std::move(fixed), cache_share_);

  FoldRequest request{prepared_.kernel()->parameters,
                      GammaRule::given,
                      {settings_.hyperparameters},
                      std::vector<std::vector<Index>>(1)};
  const FoldFit whole = (co_await fitter.fit(request, progress, budget)).front();
  LeftOut result{whole.summary, {}, 0, whole.support_count};
  for (const Index row : rows) {
    FoldFit fit{{Status::limit}, {}, {}, {}};
    if (!budget.stopped() && !result.summary.failure) {
      request.held_out.front() = std::vector<Index>(1, row);
      fit = (co_await fitter.fit(request, progress, budget)).front();
      result.refits += length(pairs_);
    }
    result.summary.include(fit.summary);
    const bool is_settled = fit.summary.status == Status::optimal && !fit.winners.empty();
    if (!is_settled || fit.winners.front() != set_.class_of[row]) result.wrong.push_back(row);
  }
  co_return result;
}

}  // namespace softmargin
