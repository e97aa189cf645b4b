#pragma once

#include "qp/solve.hpp"
#include "qp/start.hpp"
#include "support.hpp"

namespace softmargin::test {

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

}  // namespace softmargin::test
