// The parts of the solver, each against the definition of the kernel.
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "qp/basis.hpp"
#include "qp/removal_path.hpp"
#include "qp/shrinking.hpp"
#include "qp/single_smo.hpp"
#include "random_program.hpp"

namespace softmargin::test {

namespace {

double true_objective(const RandomProgram& given) {
  const std::vector<double> values = given.k_beta();
  double sum = 0;
  for (const qp::Variable& variable : given.program.variables)
    sum += variable.beta * (variable.linear - values[variable.position] / 2);
  return sum;
}

/// Two classes at random, with boxes of this width. With a lean the first feature tells something of them.
void make_classifier(RandomProgram& given, double width, double lean = 0) {
  std::ranges::fill(given.program.totals, 0);
  for (qp::Variable& variable : given.program.variables) {
    variable.linear = std::copysign(1.0, uniform(given.random) + lean * given.table[variable.position][0]);
    variable.lower = std::min(variable.linear * width, 0.0);
    variable.upper = std::max(variable.linear * width, 0.0);
  }
}

}  // namespace

TEST_CASE("SMO with momentum raises the objective, and keeps the boxes, the sums and its gradients") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 5));
  RandomProgram given(seed, 120, {}, 1);
  qp::Program& program = given.program;
  make_classifier(given, 300);
  const std::vector<Index> all = indices_below(program.size());
  const qp::KktState kkt(program);
  qp::SingleSubproblem subproblem(program, all, kkt);
  qp::SingleSmo smo(subproblem);
  qp::RoundSummary round;
  double objective = 0;
  for (bool is_solved = false; !is_solved && round.steps < 6400;) {
    is_solved = smo.run({1e-2, round.steps + 64}, round);
    program.variables = subproblem.variables;
    REQUIRE(true_objective(given) >= objective);
    objective = true_objective(given);
  }
  CHECK(round.steps > 5 * 64);

  const std::vector<double> values = given.k_beta();
  for (Index c = 0; c < length(program.totals); ++c) CHECK(std::abs(program.excess(c)) < 1e-9);
  for (const Index n : all) {
    const qp::Variable& variable = program.variables[n];
    REQUIRE((variable.lower <= variable.beta && variable.beta <= variable.upper));
    const double gradient = variable.linear - values[variable.position];
    REQUIRE(std::abs(subproblem.gradient[n] + kkt.constraints[variable.constraint].multiplier() - gradient) < 1e-2);
  }
}

TEST_CASE("A basis of the free variables spans the feature space, and its Newton step lowers the gradients as asked") {
  // A cubic in five variables has 56 terms, and the sum takes the place of the constant one.
  RandomProgram given(4, 80, {"poly", 1, 3, 1}, 1);
  qp::Program& program = given.program;
  for (qp::Variable& variable : program.variables) variable = {.lower = -1, .upper = 1, .position = variable.position};
  Budget budget;
  qp::Subproblem subproblem(1);
  budget.finish(subproblem.load(program, indices_below(program.size()), qp::KktState(program), budget));
  qp::Basis basis(subproblem);
  budget.finish(basis.add_free_variables(budget));
  REQUIRE(basis.rank() == 55);

  const Eigen::VectorXd drops = Eigen::VectorXd::LinSpaced(basis.rank(), -1, 1);
  const qp::Direction step = basis.lowering(drops);
  for (Index k = 0; k < length(step.variables); ++k) program.variables[step.variables[k]].beta = step.weights[k];
  const std::vector<double> values = given.k_beta();
  for (Index k = 0; k < basis.rank(); ++k)
    REQUIRE(std::abs(values[basis.others()[k]] - values[basis.origin(0)] - drops[k]) < 1e-6);
}

TEST_CASE("Where all variables violate, a level keeps a sample, and is due back while there is time to catch up") {
  RandomProgram given(0, 3200, {}, 1);
  make_classifier(given, 1);
  Budget budget;
  qp::Shrinking shrinking(given.program, budget);
  const qp::KktState kkt(given.program);
  REQUIRE(shrinking.shrink(kkt, 0));
  qp::Program& sample = shrinking.active();
  CHECK(sample.size() == 800);

  std::vector<qp::Change> changes(100);
  for (Index n = 0; n < length(changes); ++n) changes[n] = {n, sample.variables[n].linear};
  budget.finish(sample.apply(changes, budget));
  CHECK_FALSE(shrinking.is_restore_due(kkt, 0));
  const double catching_up = given.gram.accumulate_cost(false, 3200, 100, Precision::full);
  budget.expect_stop_after(10 * catching_up);
  CHECK_FALSE(shrinking.is_restore_due(kkt, 0));
  budget.expect_stop_after(catching_up);
  CHECK(shrinking.is_restore_due(kkt, 0));

  budget.finish(shrinking.restore());
  const std::vector<double> values = given.k_beta();
  for (const Index row : given.rows) REQUIRE(std::abs(given.program.k_beta[row] - values[row]) < 1e-10);
}

TEST_CASE("A program that is solved by way of samples reaches the optimum from either precision") {
  RandomProgram given(36, 3200, {}, 1);
  make_classifier(given, 10);
  given.program.precision = GENERATE(Precision::single, Precision::full);
  CHECK(given.solve().exact);
  CHECK(given.violation() < 1e-8);
}

TEST_CASE("The path of a removed variable ends at the optimum of the others") {
  // These seeds give one sum, and one variable for each row. The least width leaves few variables free.
  const auto seed = GENERATE(range<std::uint64_t>(4, 24, 4));
  // The polynomial of degree 1 is the linear kernel times γ, which divides β by as much.
  const auto kernel = GENERATE(KernelParameters{}, KernelParameters{"linear"}, KernelParameters{"poly", 1e9, 1});
  const double unit = 1 / kernel.gamma;
  RandomProgram given(seed, 40, kernel, 1);
  qp::Program& program = given.program;
  make_classifier(given, unit * GENERATE(0.01, 1.0, 30.0), 1);
  REQUIRE(given.solve({}, {1e-3, true}).exact);
  const qp::Program optimum = program;
  qp::Tableau tableau(optimum);
  Budget budget;
  for (Index removed = 0; removed < optimum.size(); ++removed) {
    const std::vector<double> beta = budget.finish(qp::follow_removal_path(tableau, removed, budget));
    program.variables = optimum.variables;
    program.variables[removed].lower = program.variables[removed].upper = 0;
    for (Index n = 0; n < program.size(); ++n) {
      qp::Variable& variable = program.variables[n];
      REQUIRE((variable.lower - 1e-6 * unit < beta[n] && beta[n] < variable.upper + 1e-6 * unit));
      // The slight pivot of a dependent row leaves residues of its own size.
      const double nearest = beta[n] - variable.lower < variable.upper - beta[n] ? variable.lower : variable.upper;
      variable.beta = std::abs(beta[n] - nearest) < 1e-6 * unit ? nearest : beta[n];
    }
    CAPTURE(seed, removed);
    REQUIRE(given.violation() < 1e-4);
  }
}

TEST_CASE("A row with two free variables counts once towards the size of the exact finish") {
  RandomProgram given(2, 3, {}, 1);
  const std::array betas{0.5, 0.5, 0.0, 0.5, 1.0, 0.0};
  REQUIRE(given.program.size() == length(betas));
  for (Index n = 0; n < given.program.size(); ++n) {
    qp::Variable& variable = given.program.variables[n];
    variable.lower = 0;
    variable.upper = 1;
    variable.beta = betas[n];
  }
  const qp::KktState kkt(given.program);
  CHECK(kkt.free_count == 3);
  CHECK(kkt.free_rows == 2);
}

}  // namespace softmargin::test
