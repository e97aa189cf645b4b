// The public header, through which the five models are checked against their definitions.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "softmargin/svm.hpp"
#include "support.hpp"

namespace softmargin::test {

namespace {

using Catch::Approx;
using Eigen::MatrixXd;
using Eigen::VectorXd;

MatrixXd column(std::vector<double> values) { return Eigen::Map<MatrixXd>(values.data(), length(values), 1); }

struct Sample {
  MatrixXd rows;
  /// A smooth function of the rows, with noise, and its signs.
  VectorXd values;
  VectorXd labels;
};

Sample sample(std::uint64_t seed, Index count) {
  Random random(seed);
  Sample result{MatrixXd(count, 3), VectorXd(count), VectorXd(count)};
  for (Index r = 0; r < count; ++r) {
    for (Index c = 0; c < 3; ++c) result.rows(r, c) = uniform(random);
    result.values[r] = std::sin(2 * result.rows(r, 0)) + result.rows(r, 1) + 0.4 * uniform(random);
    result.labels[r] = result.values[r] > 0 ? 1 : -1;
  }
  return result;
}

double largest_difference(const MatrixXd& a, const MatrixXd& b) { return (a - b).cwiseAbs().maxCoeff(); }

Options options_with(void (*change)(Options&)) {
  Options options;
  change(options);
  return options;
}

}  // namespace

TEST_CASE("A classifier keeps any labels, and takes dense and sparse rows alike") {
  const MatrixXd rows = column({0, 1, 3, 4, 8, 9});
  const VectorXd labels = column({-1, -1, 7, 7, 2.5, 2.5});
  Options options;
  options.kernel = "linear";
  options.C = 10;
  options.probability = true;
  const Model model = train(rows, labels, options);
  CHECK(model.classes() == std::vector<double>{-1, 2.5, 7});
  CHECK(model.predict(rows) == labels);
  CHECK(model.decision_function(column({2.5}))(0, 1) == Approx(0.5));
  CHECK(model.solutions()[1].category ==
        std::vector{Category::non_sv, Category::free, Category::free, Category::non_sv});
  CHECK(model.predict_proba(rows).rowwise().sum().isOnes(1e-12));
  const SparseRows sparse = rows.sparseView();
  CHECK(train(sparse, labels, options).decision_function(sparse) == model.decision_function(rows));
}

TEST_CASE("Every model closes its duality gap, and reports the values that it predicts") {
  const Sample given = sample(GENERATE(1, 2), 70);
  Options options;
  options.kernel = GENERATE("linear", "poly", "rbf", "exponential");
  options.coef0 = 1;
  options.task = GENERATE(Task::classification, Task::regression, Task::one_class);
  options.nu = GENERATE(std::optional<double>(), std::optional(0.45));
  for (Index r = 0; r < 70; ++r) options.sample_weight.push_back(r % 4);
  CAPTURE(options.kernel, options.task, options.nu.has_value());
  const VectorXd y = std::array{given.labels, given.values, VectorXd()}[static_cast<int>(options.task)];
  const Model model = train(given.rows, y, options);
  const Solution& solution = model.solutions().front();
  REQUIRE(solution.report.exact);
  CHECK(solution.report.primal == Approx(solution.report.dual).margin(1e-9).epsilon(1e-9));
  const VectorXd f = model.decision_function(given.rows);
  for (Index r = 0; r < 70; ++r) {
    const double reported =
        options.task == Task::regression ? y[r] - solution.residual[r] : solution.margin[r] * (y.size() > 0 ? y[r] : 1);
    REQUIRE(reported == Approx(f[r]).margin(1e-9));
  }
}

TEST_CASE("A ν model is the other model at the C or the ε that it finds") {
  const Sample given = sample(3, 90);
  Options options;
  options.task = GENERATE(Task::classification, Task::regression);
  options.nu = GENERATE(0.3, 0.7);
  const VectorXd& y = options.task == Task::regression ? given.values : given.labels;
  const Model by_nu = train(given.rows, y, options);
  const Solution& found = by_nu.solutions().front();
  CHECK(std::ranges::count(found.category, Category::bounded) <= options.nu.value_or(0) * 90 + 1e-9);
  CHECK(90 - std::ranges::count(found.category, Category::non_sv) >= options.nu.value_or(0) * 90 - 1e-9);
  options.nu.reset();
  options.C = found.C;
  options.epsilon = found.epsilon;
  CHECK(largest_difference(train(given.rows, y, options).decision_function(given.rows),
                           by_nu.decision_function(given.rows)) < 1e-7);
}

TEST_CASE("A line through three points is as flat as its tube allows") {
  Options options;
  options.task = Task::regression;
  options.kernel = "linear";
  options.C = 100;
  options.epsilon = 0.5;
  const Solution solution = train(column({0, 1, 2}), column({0, 2, 4}), options).solutions().front();
  CHECK(solution.w.front() == Approx(1.5));
  CHECK(solution.bias == Approx(0.5));
}

TEST_CASE("The two rows of a one-class SVM are on its boundary, and so inside") {
  Options options;
  options.task = Task::one_class;
  options.gamma = 1;
  const Model model = train(column({0, 1}), {}, options);
  CHECK(model.predict(column({0, 1, 1.1})) == column({1, 1, -1}));
  CHECK(model.decision_function(column({0.5}))(0, 0) == Approx(std::exp(-0.25) - (1 + std::exp(-1)) / 2));
}

TEST_CASE("A kernel given as a function is the named one, and what it throws reaches the caller") {
  const Sample given = sample(4, 50);
  Options options;
  options.kernel = "poly";
  options.gamma = 1;
  options.degree = 2;
  const MatrixXd expected = train(given.rows, given.labels, options).decision_function(given.rows);
  options.kernel_function = [](auto x, auto z) { return square(x[0] * z[0] + x[1] * z[1] + x[2] * z[2]); };
  CHECK(largest_difference(train(given.rows, given.labels, options).decision_function(given.rows), expected) < 1e-8);

  int calls = 0;
  options.kernel_function = [&](auto x, auto z) {
    return ++calls < 500 ? x[0] * z[0] : throw std::logic_error("mine");
  };
  CHECK_THROWS_AS(train(given.rows, given.labels, options), std::logic_error);
  options.kernel_function = [](auto x, auto z) { return x[0] + z[0] == 3 ? std::nan("") : x[0] * z[0]; };
  CHECK_THROWS_WITH(train(column({0, 1, 2}), column({0, 1, 0}), options),
                    Catch::Matchers::Matches(".*rows (1, 2|2, 1)."));
}

TEST_CASE("A rank gives the model of a low-rank kernel, which is the exact one if it spans all rows") {
  const Sample data = sample(9, 1200);
  Options options;
  options.kernel = "poly";
  options.degree = 2;
  const MatrixXd exact = train(data.rows, data.labels, options).decision_function(data.rows);
  options.rank = 20;
  const Model model = train(data.rows, data.labels, options);
  CHECK(model.solutions().front().report.rank == 6);  // The monomials of degree 2 in 3 columns.
  CHECK(largest_difference(model.decision_function(data.rows), exact) < 1e-4);
}

TEST_CASE("Bad input is an error that names its cause") {
  using Catch::Matchers::ContainsSubstring;
  const MatrixXd rows = column({0, 1, 2, 3});
  const VectorXd labels = column({1, -1, 1, 1});
  CHECK_THROWS_WITH(train(MatrixXd(), {}), ContainsSubstring("at least one row"));
  CHECK_THROWS_WITH(train(rows, column({1, -1})), ContainsSubstring("4 rows, but y has 2"));
  CHECK_THROWS_WITH(train(rows, column({1, 1, 1, 1})), ContainsSubstring("only one class"));
  CHECK_THROWS_WITH(train(column({0, 1, kInfinity, 3}), labels), ContainsSubstring("row 2, column 0"));
  CHECK_THROWS_WITH(train(rows, labels).predict(MatrixXd::Zero(1, 2)), ContainsSubstring("2 columns"));
  CHECK_THROWS_WITH(train(rows, labels).predict_proba(rows), ContainsSubstring("no probabilities"));

  const auto [options, cause] = GENERATE(table<Options, const char*>({
      {options_with([](Options& o) { o.C = 0; }), "C must be above 0"},
      {options_with([](Options& o) { o.kernel = "gauss"; }), "no kernel named"},
      {options_with([](Options& o) { o.kernel = "precomputed"; }), "square"},
      {options_with([](Options& o) { o.sample_weight = {1, 1}; }), "sample_weight has 2"},
      {options_with([](Options& o) { o.sample_weight = {1, 0, 1, 1}; }), "class -1 has weight 0"},
      {options_with([](Options& o) { o.class_weight = {{5, 2}}; }), "label 5"},
      {options_with([](Options& o) { o.rank = 0; }), "rank must be above 0"},
      {options_with([](Options& o) { o.kernel = "sigmoid", o.rank = 2; }), "positive semidefinite"},
      {options_with([](Options& o) { o.nu = 0.6; }), "at most 0.5"},
      {options_with([](Options& o) { o.kernel = "linear", o.nu = 0.3; }), "no margin"},
      {options_with([](Options& o) { o.kernel = "linear", o.C = kInfinity; }), "No hard margin"},
  }));
  CHECK_THROWS_WITH(train(rows, labels, options), ContainsSubstring(cause));
}

}  // namespace softmargin::test
