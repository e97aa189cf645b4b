#include "selection/folds.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "qp/single_phase.hpp"
#include "svm/calibration.hpp"
#include "svm/prediction.hpp"
#include "svm/vote.hpp"

namespace softmargin {

/// The models of one split, one for each step of the path, as they grow pair by pair.
struct FoldFitter::Split {
  Split(Weighting split_weighting, RowList held_out_rows, std::span<FoldFit> results)
      : weighting(std::move(split_weighting)), held_out(held_out_rows), fits(results), functions(results.size()) {}

  /// Adds a pair at every step, each fit starting from the one before. Once time is up, the pair stays as it is.
  Job<> follow_path(const PreparedSet& prepared, Problem problem, std::span<const Hyperparameters> path,
                    qp::Options options, qp::Progress& progress, Budget& budget) {
    bool has_started = false;
    for (Index k = 0; k < length(fits); ++k) {
      SolveSummary summary{Status::limit};
      if (!has_started || !budget.stopped()) {
        summary.failure = co_await problem.state(weighting, path[k], std::nullopt, budget);
        if (!summary.failure) summary = co_await problem.solve(options, progress, budget);
        has_started |= !summary.failure;
      }
      if (!summary.failure) {
        const Answer answer = problem.answer(summary);
        functions[k].push_back(prepared.function_of(problem, answer));
        if (prepared.settings().probability && !held_out.empty()) {
          functions[k].back().sigmoid =
              co_await calibrate(answer, problem.examples, prepared.settings(), progress, budget);
        }
        if (has_decisions_in_program) fits[k].decisions = held_out_decisions(problem, answer);
      }
      fits[k].summary.include(summary);
    }
  }

  [[nodiscard]] std::vector<double> held_out_decisions(const Problem& problem, const Answer& answer) const {
    std::vector<double> by_row(problem.rows.size());
    for (Index position = 0; position < length(by_row); ++position) {
      by_row[problem.rows[position]] = answer.program.k_beta[position] + answer.bias + problem.centre;
    }
    return held_out.empty() ? by_row : gather(by_row, held_out);
  }

  Weighting weighting;
  RowList held_out;
  std::span<FoldFit> fits;
  std::vector<std::vector<DecisionFunction>> functions;
  /// The solver keeps the decision values of rows whose boxes are closed. With one problem those are all that is
  /// needed.
  bool has_decisions_in_program = false;
};

namespace {

TrainingSet subset(const TrainingSet& set, RowList rows, bool is_kernel) {
  TrainingSet part{{}, gather(set.class_of, rows), set.class_count, gather(set.sample_weights, rows), {}};
  if (!set.targets.empty()) part.targets = gather(set.targets, rows);
  if (is_kernel) {
    std::vector<double> values(rows.size() * rows.size());
    for (std::size_t at = 0; at < values.size(); ++at)
      values[at] = set.rows.row(rows[at / rows.size()]).at(rows[at % rows.size()]);
    part.rows = Matrix::dense(length(rows), length(rows), std::move(values));
  } else {
    part.rows = gather_rows(set.rows, rows);
  }
  return part;
}

void record_prediction(FoldFit& fit, const Predictor& predictor, std::span<const double> decisions,
                       bool wants_decisions) {
  if (predictor.task == Task::classification) fit.winners.push_back(winner(predictor, decisions));
  if (wants_decisions) std::ranges::copy(decisions, std::back_inserter(fit.decisions));
  if (predictor.functions.front().sigmoid)
    std::ranges::copy(probabilities(predictor, decisions), std::back_inserter(fit.probabilities));
}

}  // namespace

FoldFitter::FoldFitter(TrainingSet set, Settings settings, double cache_share)
    : set_(std::move(set)), settings_(std::move(settings)), cache_share_(cache_share) {}

Job<std::vector<FoldFit>> FoldFitter::fit(FoldRequest request, qp::Progress& progress, Budget& budget) {
  if (request.kernel != settings_.kernel || request.gamma_rule != settings_.gamma_rule ||
      std::isinf(request.path.back().c) != std::isinf(settings_.hyperparameters.c)) {
    start_.reset();
    prepared_.reset();
  }
  settings_.kernel = request.kernel;
  settings_.gamma_rule = request.gamma_rule;
  settings_.hyperparameters = request.path.back();

  const Index steps = length(request.path);
  std::vector<FoldFit> fits(request.held_out.size() * steps);
  if (splits_share_kernel(settings_)) {
    co_await fit_together(request, fits, progress, budget);
  } else {
    for (Index s = 0; s < length(request.held_out); ++s) {
      co_await fit_apart(request, request.held_out[s], slice<FoldFit>(fits, s * steps, steps), progress, budget);
    }
  }
  co_return fits;
}

/// An indefinite kernel has many KKT points, and only the same steps on the same rows lead to the one that training
/// finds.
bool splits_share_kernel(const Settings& settings) {
  const KernelProperties properties = make_kernel(settings.kernel)->properties;
  const bool learns_gamma = settings.gamma_rule == GammaRule::scale && properties.uses_gamma;
  const bool learns_scaling = settings.scaling == Scaling::standard || settings.scaling == Scaling::minmax;
  return properties.is_positive_semidefinite && !learns_scaling && !learns_gamma && settings.rank == 0;
}

/// A score hardly depends on the exact finish. Only on few rows can the tolerance move a notable share of them.
qp::Options FoldFitter::options_for(Index rows, bool only_scores) const {
  constexpr Index kFewRows = 2000;
  qp::Options options{settings_.tolerance, settings_.exact && (rows <= kFewRows || !only_scores),
                      settings_.max_iterations};
  options.may_stay_single = !options.exact && !settings_.probability;
  options.keeps_columns = true;
  options.shares = !only_scores;
  return options;
}

Job<> FoldFitter::fit_together(const FoldRequest& request, std::span<FoldFit> fits, qp::Progress& progress,
                               Budget& budget) {
  PreparedSet& prepared = prepared_ ? *prepared_ : prepared_.emplace(set_, settings_, cache_share_);
  const Index rows = set_.rows.rows();
  const Index steps = length(request.path);
  const std::vector<ClassPair> pairs = class_pairs(set_.class_count);
  std::vector<Split> splits;
  for (const std::vector<Index>& held_out : request.held_out) {
    splits.emplace_back(Weighting(set_, settings_, held_out), held_out, slice(fits, length(splits) * steps, steps));
    splits.back().has_decisions_in_program = pairs.size() == 1;
  }

  for (const ClassPair pair : pairs) {
    if (!start_ || start_->hyperparameters != request.path.front() || pairs.size() > 1) {
      Problem& whole = start_.emplace(prepared.problem(pair));
      qp::prefer_single_precision(whole.program, false);
      const std::optional<Failure> failure =
          co_await whole.state(prepared.weighting(), request.path.front(), {}, budget);
      if (!failure) co_await whole.solve(options_for(rows, true), progress, budget);
    }
    for (Split& split : splits) {
      const qp::Options options = options_for(rows - length(split.held_out), !split.held_out.empty());
      co_await split.follow_path(prepared, *start_, request.path, options, progress, budget);
    }
  }
  for (Split& split : splits) co_await predict_held_out(prepared, split, request.wants_decisions, budget);
}

Job<> FoldFitter::fit_apart(const FoldRequest& request, RowList held_out, std::span<FoldFit> fits,
                            qp::Progress& progress, Budget& budget) {
  const std::vector<Index> kept =
      indices_where(set_.rows.rows(), [&](Index row) { return !std::ranges::binary_search(held_out, row); });
  const bool is_kernel = make_kernel(request.kernel)->takes(KernelArgument::stored_value);
  PreparedSet prepared(subset(set_, kept, is_kernel), settings_, cache_share_);
  co_await budget.spend(20.0 * length(set_.rows.values()));
  co_await prepared.map_to_landmarks(budget);

  Split split(Weighting(set_, settings_, held_out), held_out, fits);
  split.has_decisions_in_program = held_out.empty() && set_.class_count <= 2;
  qp::Options options = options_for(length(kept), !held_out.empty());
  options.keeps_columns = length(fits) > 1;
  for (const ClassPair pair : class_pairs(set_.class_count)) {
    Problem problem = prepared.problem(pair);
    qp::prefer_single_precision(problem.program, length(fits) == 1);
    problem.rows = gather(kept, problem.rows);
    problem.landmarks = gather(kept, problem.landmarks);
    co_await split.follow_path(prepared, std::move(problem), request.path, options, progress, budget);
  }
  co_await predict_held_out(prepared, split, request.wants_decisions, budget);
}

Job<> FoldFitter::predict_held_out(const PreparedSet& prepared, Split& split, bool wants_decisions,
                                   Budget& budget) const {
  const std::vector<Index> all_rows = indices_below(split.held_out.empty() ? set_.rows.rows() : 0);
  const RowList rows = split.held_out.empty() ? all_rows : split.held_out;
  for (Index k = 0; k < length(split.fits); ++k) {
    FoldFit& fit = split.fits[k];
    if (fit.summary.failure) continue;
    if (k > 0 && budget.stopped() && !split.has_decisions_in_program) {
      // Predicting takes long too, so the fit falls back to its start, whose predictions are known.
      fit = split.fits[k - 1];
      fit.summary.status = Status::limit;
      continue;
    }
    const std::vector<Index> support = support_of(split.functions[k], set_.rows.rows());
    fit.support_count = length(support);
    const Predictor predictor =
        prepared.predictor_of(std::move(split.functions[k]), split.has_decisions_in_program ? nullptr : &set_.rows);
    const DecisionCallback record = [&](Index /*position*/, std::span<const double> decisions) {
      record_prediction(fit, predictor, decisions, wants_decisions);
    };
    if (split.has_decisions_in_program) {
      for (const double decision : std::exchange(fit.decisions, {})) record(0, {&decision, 1});
      continue;
    }
    std::optional<Failure>& failure = fit.summary.failure;
    failure = co_await decide_rows(predictor, set_.rows, rows, record, budget);
    if (failure && failure->cause == Failure::Cause::kernel_not_finite)
      failure->rows.back() = support[failure->rows.back()];
  }
}

}  // namespace softmargin
