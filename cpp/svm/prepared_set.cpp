#include "svm/prepared_set.hpp"

#include <algorithm>
#include <utility>

#include "base/precise_sum.hpp"
#include "base/random.hpp"
#include "qp/kkt_state.hpp"
#include "svm/certificate.hpp"
#include "svm/scaling.hpp"

namespace softmargin {

namespace {

/// What a linear bias gains when its origin moves.
double bias_shift(std::span<const double> w, const FeatureMap& from, const FeatureMap& to) {
  PreciseSum shift;
  for (Index c = 0; c < length(w); ++c) {
    shift.add_product(w[c] * from.factor[c], to.origin[c]);
    shift.add_product(w[c] * from.factor[c], -from.origin[c]);
  }
  return shift.value();
}

/// It is one of the values, so those near it lose nothing when it is taken off.
double median_of_weighted(std::span<const double> values, std::span<const double> weights) {
  const std::vector<Index> order =
      sorted_by(indices_where(length(values), [&](Index n) { return weights[n] > 0; }), values);
  return order.empty() ? 0 : values[order[order.size() / 2]];
}

/// Whether the kernel is a formula, for which a column of zeros means nothing.
bool is_formula(const Kernel& kernel) {
  return kernel.takes(KernelArgument::dot_product) || kernel.takes(KernelArgument::squared_distance);
}

}  // namespace

PreparedSet::PreparedSet(TrainingSet set, Settings settings, double cache_share)
    : set_(std::move(set)),
      settings_(std::move(settings)),
      kernel_(make_kernel(settings_.kernel)),
      columns_(set_.rows, is_formula(*kernel_)),
      weighting_(set_, settings_) {
  if (settings_.scaling == Scaling::unit) set_.rows.normalise_rows();
  const bool is_linear = kernel_->properties.is_linear;
  const bool learns_from_columns =
      is_linear || settings_.scaling != Scaling::none || settings_.gamma_rule == GammaRule::scale;
  std::vector<ColumnSummary> columns;
  if (learns_from_columns && !kernel_->takes(KernelArgument::stored_value))
    columns = summarise_columns(set_.rows, set_.sample_weights);
  scaling_ = scaling_map(columns, settings_.scaling);
  // The linear kernel loses digits away from the origin, but a one-class SVM depends on it. A kernel of distances needs
  // no centre, and can do without the shift of the scaling.
  const bool moves_origin =
      is_linear ? settings_.task != Task::one_class : kernel_->ignores_origin() && !scaling_.is_identity();
  map_ = moves_origin ? centred(scaling_, columns) : scaling_;

  KernelParameters parameters = settings_.kernel;
  parameters.gamma = choose_gamma(set_, columns_.width(), settings_, columns, scaling_);
  kernel_ = make_kernel(parameters);

  // No one origin suits all the linear pairs of many classes.
  if ((is_linear && set_.class_count > 2) || settings_.rank > 0) return;
  std::vector<Index> class_of = set_.class_of;
  if (set_.class_count > 2 && is_formula(*kernel_)) {
    // The rows of a class are read together, which is quicker where they lie together.
    row_numbers_ = sorted_by(indices_below(length(class_of)), std::vector<double>(class_of.begin(), class_of.end()));
    set_.rows = gather_rows(set_.rows, row_numbers_);
    class_of = gather(class_of, row_numbers_);
  }
  shared_space_ = std::make_shared<FeatureSpace>(std::exchange(set_.rows, {}), class_of, set_.class_count, map_,
                                                 kernel_, settings_, cache_share);
}

FeatureMap PreparedSet::feature_map() const {
  FeatureMap map;
  if (!map_.is_identity()) map = {columns_.scatter(map_.origin, 0), columns_.scatter(map_.factor, 1)};
  map.normalises_rows = settings_.scaling == Scaling::unit;
  return map;
}

Job<> PreparedSet::map_to_landmarks(Budget& budget) {
  if (settings_.rank == 0 || shared_space_) co_return;
  std::vector<Index> candidates =
      indices_where(set_.rows.rows(), [&](Index row) { return set_.sample_weights[row] > 0; });
  Random(settings_.seed).shuffle(candidates);

  Matrix rows = std::exchange(set_.rows, {});
  if (!kernel_->takes(KernelArgument::stored_value)) rows = map_.apply(std::move(rows));
  const std::unique_ptr<KernelMatrix> values = make_kernel_matrix(*kernel_, rows, rows);
  co_await nystroem_.choose_landmarks(*values, slice<const Index>(candidates, 0, settings_.rank), budget);
  Matrix features = co_await nystroem_.features(*values, rows.rows(), budget);
  shared_space_ = std::make_shared<FeatureSpace>(std::move(features), set_.class_of, set_.class_count, FeatureMap{},
                                                 make_kernel({.name = "linear"}), settings_, 0);
  shared_space_->failed_pair = values->failed_pair();
}

Problem PreparedSet::problem(ClassPair pair) {
  if (shared_space_) return problem_in(shared_space_, pair, row_numbers_);
  const std::vector<Index> rows = indices_where(set_.rows.rows(), [&](Index row) {
    return set_.class_of[row] == pair.negative || set_.class_of[row] == pair.positive;
  });
  Matrix own_rows = gather_rows(set_.rows, rows);
  FeatureMap map = centred(map_, summarise_columns(own_rows, gather(set_.sample_weights, rows)));
  return problem_in(std::make_shared<FeatureSpace>(std::move(own_rows), gather(set_.class_of, rows), set_.class_count,
                                                   std::move(map), kernel_, settings_, 0),
                    pair, rows);
}

/// `row_numbers` are those of the space's rows in the set, unless they are the same.
Problem PreparedSet::problem_in(std::shared_ptr<FeatureSpace> space, ClassPair pair, RowList row_numbers) const {
  qp::Program program =
      space->program(pair, formulation_of(settings_.task, settings_.hyperparameters).variables_per_row);
  std::vector<Index> rows = program.rows;
  if (!row_numbers.empty()) std::ranges::transform(rows, rows.begin(), [&](Index row) { return row_numbers[row]; });
  Problem problem{settings_.task, std::move(space), std::move(program), std::move(rows), nystroem_.landmarks()};
  const bool is_regression = settings_.task == Task::regression;
  if (is_regression) problem.centre = median_of_weighted(set_.targets, set_.sample_weights);
  for (const Index row : problem.rows) {
    const double label = set_.class_of[row] == pair.positive ? 1 : -1;
    problem.examples.y.push_back(is_regression ? set_.targets[row] - problem.centre : label);
  }
  return problem;
}

DecisionFunction PreparedSet::function_of(const Problem& problem, const Answer& answer) const {
  DecisionFunction function =
      settings_.rank > 0 ? function_over_landmarks(problem, answer) : function_over_rows(problem, answer);
  function.bias += answer.bias + problem.centre;
  if (settings_.task == Task::one_class) {
    // Prediction computes its kernel values afresh, and perhaps by another route. It rounds no feature to a float.
    const qp::KktState kkt(answer.program);
    const double error = settings_.rank > 0 ? 0x1p-23 : 256 * kEpsilon;
    const double rounding = error * answer.program.largest_magnitude() * kkt.beta_norm;
    function.accuracy = (answer.status == Status::optimal ? kkt.violation : 0) + rounding;
  }
  return function;
}

DecisionFunction PreparedSet::function_over_rows(const Problem& problem, const Answer& answer) const {
  const std::vector<double> beta = answer.program.beta_by_row();
  std::vector<Index> positions = positions_by_row(problem);
  std::erase_if(positions, [&](Index position) { return beta[position] == 0; });
  return {gather(problem.rows, positions), gather(beta, positions), bias_shift(answer.w, problem.space->map(), map_),
          columns_.scatter(answer.w, 0)};
}

DecisionFunction PreparedSet::function_over_landmarks(const Problem& problem, const Answer& answer) const {
  const std::vector<double> coefficients = nystroem_.coefficients(answer.w);
  const std::vector<double> rows(problem.landmarks.begin(), problem.landmarks.end());
  const std::vector<Index> order =
      sorted_by(indices_where(length(rows), [&](Index j) { return coefficients[j] != 0; }), rows);
  return {gather(problem.landmarks, order), gather(coefficients, order), 0, {}};
}

Solution PreparedSet::solution_of(const Problem& problem, const Answer& answer) const {
  Solution solution = certify(problem, answer, settings_.tolerance);
  if (settings_.rank > 0) {
    solution.report.rank = length(problem.landmarks);
    solution.w.clear();
  }
  const double shift = problem.centre + bias_shift(solution.w, problem.space->map(), scaling_);
  solution.bias += shift;
  for (double& end : solution.bias_interval) end += shift;
  solution.w = columns_.scatter(solution.w, 0);
  return solution;
}

Predictor PreparedSet::predictor_of(std::vector<DecisionFunction> functions, const Matrix* rows) const {
  Predictor predictor{settings_.task,
                      kernel_,
                      {},
                      feature_map(),
                      class_pairs(set_.class_count),
                      std::move(functions),
                      indices_below(set_.class_count)};
  if (rows == nullptr || kernel_->properties.is_linear || kernel_->takes(KernelArgument::stored_value))
    return predictor;

  const std::vector<Index> support = support_of(predictor.functions, rows->rows());
  for (DecisionFunction& function : predictor.functions) {
    for (Index& row : function.support)
      row = static_cast<Index>(std::ranges::lower_bound(support, row) - support.begin());
  }
  predictor.support_vectors = predictor.map.apply(gather_rows(*rows, support));
  return predictor;
}

std::vector<Index> support_of(const std::vector<DecisionFunction>& functions, Index rows) {
  std::vector<std::uint8_t> is_support(rows);
  for (const DecisionFunction& function : functions) {
    for (const Index row : function.support) is_support[row] = 1;
  }
  return indices_where(rows, [&](Index row) { return is_support[row] != 0; });
}

}  // namespace softmargin
