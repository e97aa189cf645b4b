#include "library/checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <sstream>
#include <utility>

namespace softmargin {

namespace {

template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream stream;
  (stream << ... << parts);
  return stream.str();
}

void check_value(double value, Eigen::Index row, Eigen::Index column) {
  if (!std::isfinite(value))
    throw Error(text("X has ", value, " at row ", row, ", column ", column, ". Every value must be finite."));
}

bool is_weight(double value) { return value >= 0 && value <= 1e100; }
bool is_positive_and_finite(double value) { return value > 0 && std::isfinite(value); }

std::shared_ptr<const KernelCallback> in_blocks(const Options& options) {
  return std::make_shared<KernelCallback>(
      [function = options.kernel_function](auto targets, auto sources, Index cols, std::span<double> out) {
        auto next = out.begin();
        for (std::size_t s = 0; s < sources.size(); s += cols) {
          for (std::size_t t = 0; t < targets.size(); t += cols)
            *next++ = function(targets.subspan(t, cols), sources.subspan(s, cols));
        }
      });
}

void check_precomputed(const Matrix& kernel) {
  require(kernel.rows() == kernel.cols(),
          text("A precomputed kernel must be square, but X is ", kernel.rows(), " by ", kernel.cols(), "."));
  for (Index a = 0; a < kernel.rows(); ++a) {
    for (Index b = 0; b < a; ++b) {
      const double value = kernel.row(a).at(b);
      const double size = std::max(std::abs(value), std::sqrt(std::abs(kernel.row(a).at(a) * kernel.row(b).at(b))));
      if (std::abs(value - kernel.row(b).at(a)) > 1e-6 * size) {
        throw Error(text("A precomputed kernel must be symmetric, but X is not at row ", a, ", column ", b, "."));
      }
    }
  }
}

/// Numbers the labels, and gives the settings a weight for each.
std::vector<double> read_classes(const Eigen::VectorXd& y, const Options& options, TrainingSet& set,
                                 Settings& settings) {
  std::vector<double> classes(y.begin(), y.end());
  std::ranges::sort(classes);
  classes.erase(std::ranges::unique(classes).begin(), classes.end());
  require(classes.size() > 1, text("y has only one class, ", classes.front(), ". A classifier needs at least two."));
  require(classes.size() <= 1000,
          text("y has ", classes.size(), " classes, and the limit is 1000. For measurements, set task to regression."));
  set.class_count = length(classes);
  std::vector<double> totals(classes.size());
  for (Index row = 0; row < y.size(); ++row) {
    set.class_of[row] = static_cast<Index>(std::ranges::lower_bound(classes, y[row]) - classes.begin());
    totals[set.class_of[row]] += set.sample_weights[row];
  }
  require(!options.balanced || options.class_weight.empty(), "Give balanced or class_weight, not both.");
  settings.class_weights.assign(options.balanced ? 0 : classes.size(), 1);
  for (const auto& [label, weight] : options.class_weight) {
    const auto found = std::ranges::find(classes, label);
    require(found != classes.end(), text("class_weight names the label ", label, ", which y does not have."));
    require(weight > 0 && is_weight(weight),
            text("The class_weight of ", label, " must be above 0 and finite, but it is ", weight, "."));
    settings.class_weights[found - classes.begin()] = weight;
  }
  for (Index c = 0; c < length(classes); ++c) {
    require(totals[c] > 0, text("Every row of the class ", classes[c], " has weight 0. Leave those rows out."));
  }
  return classes;
}

}  // namespace

void require(bool holds, const std::string& message) {
  if (!holds) throw Error(message);
}

Matrix checked_rows(const DenseRows& X) {
  require(X.size() <= std::numeric_limits<Index>::max(), text("X has too many values: ", X.size(), "."));
  std::vector<double> values;
  values.reserve(X.size());
  for (Eigen::Index row = 0; row < X.rows(); ++row) {
    for (Eigen::Index column = 0; column < X.cols(); ++column)
      check_value(values.emplace_back(X(row, column)), row, column);
  }
  return Matrix::dense(static_cast<Index>(X.rows()), static_cast<Index>(X.cols()), std::move(values));
}

Matrix checked_rows(const SparseRows& X) {
  SparseBuilder builder(X.nonZeros());
  for (Eigen::Index row = 0; row < X.rows(); ++row) {
    for (SparseRows::InnerIterator entry(X, row); entry; ++entry) {
      check_value(entry.value(), row, entry.col());
      builder.add(static_cast<Index>(entry.col()), entry.value());
    }
    builder.end_row();
  }
  return std::move(builder).build(static_cast<Index>(X.cols()));
}

Settings checked_settings(const Options& options) {
  const bool classifies = options.task == Task::classification;
  require(options.C > 0, text("C must be above 0, but it is ", options.C, "."));
  require(std::isfinite(options.C) || (classifies && !options.nu), "An infinite C is for the C-SVC alone.");
  require(!options.nu || (*options.nu > 0 && *options.nu <= 1), "nu must be above 0 and at most 1.");
  require(options.epsilon >= 0 && std::isfinite(options.epsilon), "epsilon must be finite, and 0 or more.");
  require(is_positive_and_finite(options.gamma.value_or(1)), "gamma must be finite and above 0.");
  require(options.degree >= 1 && options.degree <= 1000, "degree must be from 1 to 1000.");
  require(std::isfinite(options.coef0), "coef0 must be finite.");
  require(is_positive_and_finite(options.tol), "tol must be finite and above 0.");
  require(is_positive_and_finite(options.cache_size), "cache_size must be finite and above 0.");
  require(options.max_iter > 0, "max_iter must be above 0.");
  require(classifies || (!options.probability && !options.balanced && options.class_weight.empty()),
          "probability, balanced and class_weight are for classification alone.");

  const std::string_view wanted = options.kernel_function ? std::string_view("callback") : options.kernel;
  const auto name = std::ranges::find(kernel_names(), wanted);
  const std::string unknown = text("There is no kernel named \"", options.kernel, "\".");
  require(name != kernel_names().end(), unknown);
  KernelParameters kernel{*name, options.gamma.value_or(1), options.degree, options.coef0,
                          options.kernel_function ? in_blocks(options) : nullptr};
  const KernelPointer made = make_kernel(kernel);
  require(options.kernel_function || !made->takes(KernelArgument::rows), unknown);
  require(options.scale == Scaling::none || !made->takes(KernelArgument::stored_value),
          "A precomputed kernel cannot be scaled.");
  require(options.rank.value_or(1) > 0, "rank must be above 0.");
  const bool is_given = made->takes(KernelArgument::stored_value) || made->takes(KernelArgument::rows);
  require(!options.rank || is_given || made->properties.is_positive_semidefinite,
          text("rank needs a positive semidefinite kernel, which this ", options.kernel, " kernel is not."));
  return {
      .task = options.task,
      .hyperparameters = {options.C, options.epsilon,
                          options.task == Task::one_class ? options.nu.value_or(0.5) : options.nu},
      .kernel = std::move(kernel),
      .gamma_rule = options.gamma ? GammaRule::given : GammaRule::scale,
      .rank = made->properties.is_linear ? 0 : options.rank.value_or(0),
      .tolerance = options.tol,
      .exact = options.exact,
      .class_weights = {1},
      .scaling = options.scale,
      .probability = options.probability,
      .seed = options.seed,
      .cache_bytes = options.cache_size * 1e6,
      .max_iterations = options.max_iter,
  };
}

LabelledSet checked_set(Matrix rows, const Eigen::VectorXd& y, const Options& options, Settings& settings) {
  const Index count = rows.rows();
  require(count > 0 && rows.cols() > 0, "X must have at least one row and one column.");
  if (make_kernel(settings.kernel)->takes(KernelArgument::stored_value)) check_precomputed(rows);
  if (options.task == Task::one_class) {
    require(y.size() == 0, "A one-class SVM takes no labels, so y must be empty.");
  } else {
    require(y.size() == count, text("X has ", count, " rows, but y has ", y.size(), " values."));
    require(y.allFinite(), "Every value of y must be finite.");
  }

  LabelledSet result{{std::move(rows), std::vector<Index>(count), 1, options.sample_weight, {}}, {}};
  std::vector<double>& weights = result.set.sample_weights;
  if (weights.empty()) weights.assign(count, 1);
  require(length(weights) == count, text("X has ", count, " rows, but sample_weight has ", weights.size(), " values."));
  require(std::ranges::all_of(weights, is_weight), "Every sample_weight must be from 0 to 1e100.");
  require(std::ranges::max(weights) > 0, "Every sample_weight is 0.");
  if (options.task == Task::regression) result.set.targets.assign(y.begin(), y.end());
  if (options.task == Task::classification) result.classes = read_classes(y, options, result.set, settings);
  return result;
}

void throw_failure(const Failure& failure) {
  std::string rows;
  for (const Index row : failure.rows) rows += text(rows.empty() ? "" : ", ", row);
  switch (failure.cause) {
    case Failure::Cause::not_separable:
      throw Error(text("No hard margin separates the rows ", rows, ". Use a finite C."));
    case Failure::Cause::indefinite_kernel:
      throw Error(
          text("The kernel is indefinite on the rows ", rows, ", so a hard margin has no optimum. Use a finite C."));
    case Failure::Cause::kernel_not_finite:
      throw Error(text("kernel_function gave no finite value for the rows ", rows, "."));
    case Failure::Cause::infeasible_nu:
      throw Error(text("The classes of the rows ", rows, " allow a nu of at most ", failure.largest_nu, "."));
    case Failure::Cause::no_margin:
      throw Error(
          text("At this nu there is no margin between the classes of the rows ", rows, ". Use a larger nu, or C."));
    case Failure::Cause::kernel_overflow:
      break;
  }
  throw Error(text("The kernel overflows at row ", rows, ". Scale the features."));
}

}  // namespace softmargin
