#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "qp/single_phase.hpp"
#include "random_program.hpp"

namespace softmargin::test {

TEST_CASE("A random program is solved to working precision, in any unit") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 25));
  const char* const name = GENERATE("linear", "poly", "rbf", "exponential", "sigmoid");
  const double unit = std::array{1.0, 1e-12, 1e7}[seed / 8 % 3];
  CAPTURE(seed, name, unit);
  RandomProgram given(seed, 2 + static_cast<Index>(seed * 7 % 60), {name, 0.7, 2, 1}, unit);
  const qp::Summary summary = given.solve();
  CHECK(summary.status == Status::optimal);
  CHECK(summary.exact);
  CHECK(given.violation() < 1e-8 * unit);
}

TEST_CASE("So is one that is large enough to shrink, or it stops at the tolerance") {
  const auto seed = GENERATE(range<std::uint64_t>(0, 4));
  const bool exact = GENERATE(true, false);
  RandomProgram given(3 * seed, 600, {seed % 2 == 0 ? "linear" : "rbf"}, 1);
  const qp::Summary summary = given.solve({}, {.exact = exact});
  CHECK(summary.status == Status::optimal);
  CHECK(summary.exact == exact);
  CHECK(given.violation() < (exact ? 1e-8 : 1e-3));
}

TEST_CASE("The phase in single precision alone solves a polynomial to the tolerance") {
  // These seeds give five columns, with and without a cache, and with one constraint and with two.
  RandomProgram given(GENERATE(4, 9, 24, 29), 300, {"poly", 0.1, 3, 1}, 0.1);
  Budget budget;
  qp::Progress progress;
  qp::prefer_single_precision(given.program, true);
  budget.finish(qp::start_from(given.program, {}, budget));
  const qp::Options options{.exact = false};
  budget.finish(qp::run_single_phase(given.program, {options, given.program}, progress, budget));
  CHECK(given.program.precision == Precision::single);
  CHECK(given.violation() < options.tolerance);
}

TEST_CASE("A program that starts in single precision ends with Kβ in double, but at rows that are proved to be 0") {
  const auto seed = GENERATE(range<std::uint64_t>(0, 4));
  const bool may_screen = GENERATE(true, false);
  RandomProgram given(seed, 400, {}, 1);
  for (qp::Variable& variable : given.program.variables) {
    variable.lower = 0;
    variable.upper = 1;
  }
  std::ranges::fill(given.program.totals, 20);
  given.program.precision = Precision::single;
  CHECK(given.solve({}, {.may_screen = may_screen}).exact);
  CHECK(given.violation() < 1e-8);

  const std::vector<double> values = given.k_beta();
  const std::vector<double> beta = given.program.beta_by_row();
  Index inexact = 0;
  for (const Index row : given.rows) {
    const double error = std::abs(given.program.k_beta[row] - values[row]);
    REQUIRE(error < (beta[row] == 0 ? 1e-4 : 1e-12));
    inexact += error > 1e-12 ? 1 : 0;
  }
  CHECK((inexact > 0) == may_screen);
}

TEST_CASE("Every start of a convex program is made feasible, and leads to the same Kβ") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 9));
  RandomProgram cold(seed, 40, {}, 1);
  cold.solve();
  RandomProgram warm(seed, 40, {}, 1);
  std::vector<double> guess(warm.program.size());
  const double size = GENERATE(0.1, 1e9, kInfinity);
  for (double& beta : guess) beta = size * uniform(warm.random);
  warm.solve(guess);
  CHECK(warm.violation() < 1e-8);
  for (const Index row : cold.rows) REQUIRE(std::abs(warm.program.k_beta[row] - cold.program.k_beta[row]) < 1e-6);
}

TEST_CASE("A solve that is stopped is feasible, and has kept Kβ in step") {
  RandomProgram given(GENERATE(range<std::uint64_t>(1, 5)), 500, {.gamma = 5}, 1);
  CHECK(given.solve({}, {.max_iterations = 200}).status == Status::limit);
  CHECK(given.violation() < kInfinity);
  const std::vector<double> values = given.k_beta();
  for (const Index row : given.rows) REQUIRE(std::abs(given.program.k_beta[row] - values[row]) < 1e-10);
}

TEST_CASE("A direction with no end proves a program unbounded only if it gains") {
  // The middle row is the mean of the others, so (1, −2, 1) is a null direction.
  const Matrix matrix = dense({{0}, {1}, {2}});
  const std::vector<Index> rows = indices_below(3);
  Gram gram(make_kernel({.name = "linear"}), matrix, {});
  qp::Program program(gram, {{.rows = rows}});
  const double middle = GENERATE(-1.0, 1.0);
  program.variables[0].upper = program.variables[2].upper = kInfinity;
  program.variables[1].lower = -kInfinity;
  program.variables[0].linear = 2;
  program.variables[1].linear = 1 + middle / 2;
  Budget budget;
  qp::Progress progress;
  const qp::Summary summary = budget.finish(qp::solve(program, {.exact_rows = &matrix}, progress, budget));
  CHECK(summary.unbounded.has_value() == (middle < 0));
  CHECK((summary.status == Status::optimal) == (middle > 0));
}

}  // namespace softmargin::test
