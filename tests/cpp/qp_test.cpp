#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "qp/solve.hpp"
#include "qp/start.hpp"
#include "support.hpp"

namespace softmargin::test {

namespace {

/// Any linear term, any boxes, one or two variables a row, and one or two sums, all in the given unit.
struct RandomProgram {
  RandomProgram(std::uint64_t seed, Index row_count, const KernelParameters& parameters, double unit)
      : random(seed),
        table(random_table(random, row_count, 1 + static_cast<Index>(seed % 5))),
        matrix(dense(table)),
        rows(indices_below(row_count)),
        gram(make_kernel(parameters), matrix, {}),
        program(gram, {seed % 3 == 0 ? CacheGroup{.rows = rows} : gram.cache().add_group(rows)},
                1 + static_cast<Index>(seed / 2 % 2)) {
    program.totals.assign(1 + seed % 2, 0);
    for (qp::Variable& variable : program.variables) {
      variable.linear = unit * (3 + 2 * uniform(random));
      variable.lower = random.next() % 2 == 0 ? 0 : 2 * unit * uniform(random);
      variable.upper = variable.lower + (random.next() % 10 == 0 ? 0 : 2 * unit * std::abs(uniform(random)));
      variable.constraint = static_cast<Index>(random.next() % program.totals.size());
      program.totals[variable.constraint] += variable.lower + std::abs(uniform(random)) * variable.width();
    }
  }

  qp::Summary solve(std::vector<double> guess = {}, qp::Options options = {}) {
    Budget budget;
    qp::Progress progress;
    budget.finish(qp::start_from(program, std::move(guess), budget));
    return budget.finish(qp::solve(program, std::move(options), progress, budget));
  }

  /// Kβ by row, from the definition of the kernel.
  [[nodiscard]] std::vector<double> k_beta() const {
    const std::vector<double> beta = program.beta_by_row();
    std::vector<double> values(table.size());
    for (const Index a : rows) {
      for (const Index b : rows) values[a] += beta[b] * plain_kernel(gram.kernel().parameters, table[a], table[b]);
    }
    return values;
  }

  /// The larger of the KKT violation and the errors in the sums. Infinite outside a box.
  [[nodiscard]] double violation() const {
    const std::vector<double> values = k_beta();
    double worst = 0;
    for (Index c = 0; c < length(program.totals); ++c) {
      double highest = -kInfinity;
      double lowest = kInfinity;
      double sum = 0;
      for (const qp::Variable& variable : program.variables) {
        if (variable.constraint != c) continue;
        if (!(variable.lower <= variable.beta && variable.beta <= variable.upper)) return kInfinity;
        const double gradient = variable.linear - values[variable.position];
        if (variable.beta < variable.upper) highest = std::max(highest, gradient);
        if (variable.beta > variable.lower) lowest = std::min(lowest, gradient);
        sum += variable.beta;
      }
      worst = std::max({worst, highest - lowest, std::abs(sum - program.totals[c])});
    }
    return worst;
  }

  Random random;
  Table table;
  Matrix matrix;
  std::vector<Index> rows;
  Gram gram;
  qp::Program program;
};

}  // namespace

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
