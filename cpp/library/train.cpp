#include <utility>

#include "library/checks.hpp"
#include "svm/fit.hpp"

namespace softmargin {

namespace {

Model train_on(Matrix rows, const Eigen::VectorXd& y, const Options& options) {
  Settings settings = checked_settings(options);
  auto [set, classes] = checked_set(std::move(rows), y, options, settings);
  PreparedSet prepared(set, std::move(settings));

  std::vector<Solution> solutions;
  std::vector<DecisionFunction> functions;
  qp::Progress progress;
  Budget budget;
  budget.finish(prepared.map_to_landmarks(budget));
  for (const ClassPair pair : class_pairs(set.class_count)) {
    Fit result = budget.finish(fit(prepared, {pair, {}}, progress, budget));
    if (result.failure) throw_failure(*result.failure);
    solutions.push_back(std::move(result.solution));
    functions.push_back(std::move(result.function));
  }
  auto predictor = std::make_shared<Predictor>(prepared.predictor_of(std::move(functions), &set.rows));
  // They are computed on first use, which must not fall to two threads at once.
  static_cast<void>(predictor->support_vectors.squared_norms());
  return {std::move(predictor), set.rows.cols(), std::move(classes), std::move(solutions)};
}

}  // namespace

Model train(const DenseRows& X, const Eigen::VectorXd& y, const Options& options) {
  return train_on(checked_rows(X), y, options);
}

Model train(const SparseRows& X, const Eigen::VectorXd& y, const Options& options) {
  return train_on(checked_rows(X), y, options);
}

}  // namespace softmargin
