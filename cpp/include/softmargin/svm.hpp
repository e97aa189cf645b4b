// The kernel support vector machine: options in, a finished model out. docs/cpp.md has an example.
#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "softmargin/types.hpp"

namespace softmargin {

/// One example a row.
using DenseRows = Eigen::Ref<const Eigen::MatrixXd>;
using SparseRows = Eigen::SparseMatrix<double, Eigen::RowMajor>;

struct Options {
  Task task = Task::classification;
  /// The price of a unit of slack. Infinity asks a C-SVC for the hard margin.
  double C = 1;
  /// Makes a classifier a ν-SVC, which has no C, and a regression a ν-SVR, which has no ε. For one class it is 0.5 by
  /// default.
  std::optional<double> nu;
  /// Half the width of a regression's tube.
  double epsilon = 0.1;

  /// "linear", "poly", "rbf", "exponential", "sigmoid" or "precomputed".
  std::string kernel = "rbf";
  /// By default 1 / (columns × variance of all the values).
  std::optional<double> gamma;
  int degree = 3;
  double coef0 = 0;
  /// A kernel of your own, in place of `kernel`. What it throws reaches the caller.
  std::function<double(std::span<const double>, std::span<const double>)> kernel_function;
  /// Solves the problem of a low-rank kernel on at most so many landmarks, which `seed` chooses among the rows. Time
  /// and memory then grow in proportion to the rows, as they do without it under the linear kernel, which ignores it.
  std::optional<std::int32_t> rank;

  /// The largest KKT violation that counts as optimal.
  double tol = 1e-3;
  /// Whether to go on from `tol` to working precision.
  bool exact = true;
  /// By label. A class that is not named has weight 1.
  std::map<double, double> class_weight;
  /// Gives every class the same total weight, in place of `class_weight`.
  bool balanced = false;
  /// One for each row, or none.
  std::vector<double> sample_weight;
  Scaling scale = Scaling::none;
  /// Whether to fit what `predict_proba` needs.
  bool probability = false;
  std::uint32_t seed = 0;
  /// In MB.
  double cache_size = 200;
  /// For each class pair.
  std::int64_t max_iter = 10'000'000;
};

/// Bad input, or a problem that has no answer. The message names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Predictor;

/// A finished model. Its copies share their data, and may predict on several threads at once.
class Model {
 public:
  Model(std::shared_ptr<const Predictor> predictor, Eigen::Index cols, std::vector<double> classes,
        std::vector<Solution> solutions);

  /// The label of each row; in regression its value; for one class, 1 inside and −1 outside.
  [[nodiscard]] Eigen::VectorXd predict(const DenseRows& X) const;
  [[nodiscard]] Eigen::VectorXd predict(const SparseRows& X) const;

  /// f(x), with a column for each solution. A positive value means the later class of a pair.
  [[nodiscard]] Eigen::MatrixXd decision_function(const DenseRows& X) const;
  [[nodiscard]] Eigen::MatrixXd decision_function(const SparseRows& X) const;

  /// With a column for each class.
  [[nodiscard]] Eigen::MatrixXd predict_proba(const DenseRows& X) const;
  [[nodiscard]] Eigen::MatrixXd predict_proba(const SparseRows& X) const;

  /// The labels of a classifier, ascending.
  [[nodiscard]] const std::vector<double>& classes() const { return classes_; }

  /// One for each class pair, in the order (0, 1), (0, 2) … (1, 2) …. The other tasks have one in all.
  [[nodiscard]] const std::vector<Solution>& solutions() const { return solutions_; }

  /// The one that was given, or that the default rule chose.
  [[nodiscard]] double gamma() const;

 private:
  std::shared_ptr<const Predictor> predictor_;
  Eigen::Index cols_;
  std::vector<double> classes_;
  std::vector<Solution> solutions_;
};

/// `y` holds a label for each row, or a value in regression. For one class it is empty.
Model train(const DenseRows& X, const Eigen::VectorXd& y, const Options& options = {});
Model train(const SparseRows& X, const Eigen::VectorXd& y, const Options& options = {});

}  // namespace softmargin
