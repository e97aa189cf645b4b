#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support.hpp"
#include "svm/certain_winners.hpp"
#include "svm/decision.hpp"
#include "svm/prediction.hpp"
#include "svm/vote.hpp"

namespace softmargin::test {

namespace {

Predictor predictor_of(Index class_count) {
  Predictor predictor;
  predictor.kernel = make_kernel({});
  predictor.pairs = class_pairs(class_count);
  predictor.functions.resize(predictor.pairs.size());
  predictor.tie_order = indices_below(class_count);
  return predictor;
}

}  // namespace

TEST_CASE("A pair has the same bits whatever the cache holds and however the work is sliced") {
  const bool is_narrow = GENERATE(false, true);
  Example given =
      is_narrow ? noisy_example(5, 1100, 2, {.gamma = 1000}, 10, 3) : noisy_example(5, 700, 16, {.gamma = 0.5}, 10, 3);
  given.settings.probability = true;
  PreparedSet roomy = given.prepared();
  fitted(roomy, {{0, 1}, {}});
  fitted(roomy, {{0, 2}, {}});
  const Fit whole = fitted(roomy, {{1, 2}, {}});

  PreparedSet cramped = given.prepared(1e-6);
  Budget budget;
  qp::Progress progress;
  Job<Fit> job = fit(cramped, {{1, 2}, {}}, progress, budget);
  budget.start(job);
  while (!job.done()) budget.advance(1000);
  const Fit sliced = job.await_resume();
  CHECK(sliced.solution.alpha == whole.solution.alpha);
  REQUIRE(whole.function.sigmoid);
  CHECK(sliced.function.sigmoid.value_or(Sigmoid{}).slope == whole.function.sigmoid.value_or(Sigmoid{}).slope);
}

TEST_CASE("Linear pairs far from each other are each solved about their own centre") {
  const Example given = example({{0}, {2}, {1e12}, {1e12 + 2}}, {0, 1, 2, 3}, {.name = "linear"}, 10);
  const Fit far = fitted(given, {{2, 3}, {}});
  CHECK(far.solution.rows == std::vector<Index>{2, 3});
  CHECK(far.solution.w == std::vector<double>{1});
  CHECK(far.solution.bias == -(1e12 + 1));
}

TEST_CASE("Kernel overflow names its row") {
  const Fit result = fitted(example({{1}, {1e100}}, {0, 1}, {.name = "poly", .degree = 9}, 1));
  CHECK(result.failure.value_or(Failure{}).cause == Failure::Cause::kernel_overflow);
  CHECK(result.failure.value_or(Failure{}).rows == std::vector<Index>{1});
}

TEST_CASE("Decision values are sums over the support vectors") {
  Random random(6);
  const Table support = random_table(random, 40, 10);
  const Table inputs = random_table(random, 37, 10);
  Predictor predictor = predictor_of(GENERATE(2, 3));
  predictor.support_vectors = dense(support);
  for (DecisionFunction& pair : predictor.functions) {
    pair.bias = uniform(random);
    for (Index s = 0; s < length(support); s += 1 + static_cast<Index>(random.next() % 2)) {
      pair.support.push_back(s);
      pair.coefficients.push_back(uniform(random));
    }
  }
  Index seen = 0;
  decide(predictor, dense(inputs), [&](Index row, std::span<const double> decisions) {
    REQUIRE(row == seen++);
    for (Index p = 0; p < length(decisions); ++p) {
      const DecisionFunction& pair = predictor.functions[p];
      double sum = pair.bias;
      for (Index s = 0; s < length(pair.support); ++s) {
        sum += pair.coefficients[s] * plain_kernel({}, inputs[row], support[pair.support[s]]);
      }
      REQUIRE(std::abs(decisions[p] - sum) < 1e-13);
    }
  });
  CHECK(seen == length(inputs));
}

TEST_CASE("Single precision settles the clear rows, and leaves those at the boundary to double") {
  // By symmetry the boundary is x = 1e6, and the sign of f is that of x − 1e6.
  Predictor predictor = predictor_of(2);
  predictor.support_vectors = dense({{1e6 - 0.7}, {1e6 + 0.7}, {1e6 - 3}, {1e6 + 3}});
  predictor.functions = {{.support = {0, 1, 2, 3}, .coefficients = {-1e4, 1e4, -1, 1}, .weights = {}}};
  const Matrix rows = dense({{1e6 - 1}, {1e6 - 1e-8}, {1e6 + 1e-8}, {1e6 + 0.01}, {1e6 + 12}});
  CHECK(certain_winners(predictor, rows) == std::vector<Index>{0, kUncertain, kUncertain, 1, kUncertain});
  CHECK(predict_winners(predictor, rows).numbers == std::vector<Index>{0, 0, 1, 1, 1});
}

TEST_CASE("Single precision finds the winner among many classes, and leaves a tie to double") {
  // Each class is one point on a line, so each pair's boundary lies midway and the nearest point wins all its pairs.
  constexpr Index kClasses = 12;
  Predictor predictor = predictor_of(kClasses);
  Table points;
  Table inputs;
  std::vector<Index> nearest;
  for (Index c = 0; c < kClasses; ++c) {
    const double place = 5 * c % kClasses;
    points.push_back({place});
    inputs.insert(inputs.end(), {{place - 0.4}, {place + 0.3}});
    nearest.insert(nearest.end(), {c, c});
  }
  inputs.push_back({6.5});
  nearest.push_back(kUncertain);
  predictor.support_vectors = dense(points);
  predictor.functions.clear();
  for (const auto [negative, positive] : predictor.pairs)
    predictor.functions.push_back({.support = {negative, positive}, .coefficients = {-1, 1}, .weights = {}});
  CHECK(certain_winners(predictor, dense(inputs)) == nearest);
}

TEST_CASE("A tied vote follows the tie order") {
  Predictor predictor = predictor_of(3);
  const std::vector<double> cycle{1, -1, 1};
  CHECK(winner(predictor, cycle) == 0);
  predictor.tie_order = {2, 0, 1};
  CHECK(winner(predictor, cycle) == 2);
  CHECK(winner(predictor, std::vector<double>{1, -1, -1}) == 1);
}

TEST_CASE("Coupling recovers the probabilities that the pairs agree on") {
  const std::vector<double> log_odds{std::log(0.3 / 0.2), std::log(0.5 / 0.2), std::log(0.5 / 0.3)};
  const std::vector<double> p = probabilities(predictor_of(3), log_odds);
  CHECK(p[0] == Catch::Approx(0.2).margin(0.005));
  CHECK(p[2] == Catch::Approx(0.5).margin(0.005));
  CHECK(p[0] + p[1] + p[2] == Catch::Approx(1));
}

TEST_CASE("A sigmoid meets Platt's targets where it can, and never falls") {
  const Sigmoid rising = fit_sigmoid(std::vector<HeldOut>{{-1, false, 1}, {3, true, 1}, {3, true, 1}});
  CHECK(rising(-1) == Catch::Approx(1.0 / 3));
  CHECK(rising(3) == Catch::Approx(3.0 / 4));
  CHECK(fit_sigmoid(std::vector<HeldOut>{{1, false, 1}, {-1, true, 1}}).slope > 0);
}

}  // namespace softmargin::test
