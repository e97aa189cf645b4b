#include "qp/proximal.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "data/feature_map.hpp"
#include "qp/narrowed_program.hpp"
#include "qp/solve.hpp"
#include "qp/thresholds.hpp"

namespace softmargin::qp {

namespace {

/// The gradient's scale on narrowed columns: half the spread of the linear term or, with none, the size of β.
double scale_of(const Program& program) {
  return program.linear_spread() > 0 ? program.linear_spread() : program.widest_box();
}

/// For each column, the power of two that brings box × x² down to about 1e5 times that scale, where rounding leaves ten
/// digits.
std::vector<double> narrowing_factors(const Program& program) {
  const Matrix& rows = program.gram->rows();
  std::vector<double> factors(rows.cols(), 1);
  const double box = program.widest_box();
  if (std::isinf(box)) return factors;
  const double widest = 300 * std::sqrt(scale_of(program) / box);
  for (const Index r : program.rows) {
    const Row row = rows.row(r);
    for (Index k = 0; k < row.size(); ++k) {
      double& factor = factors[row.features[k]];
      while (factor * std::abs(row.values[k]) > widest) factor /= 2;
    }
  }
  return factors;
}

}  // namespace

bool has_wide_columns(const Program& program) {
  return program.gram->kernel().properties.is_linear && std::ranges::min(narrowing_factors(program)) < 1;
}

Job<> solve_by_proximal_steps(Program& program, const Options& options, Progress& progress, Budget& budget) {
  constexpr int kMostSteps = 30;
  const std::vector<double> factors = narrowing_factors(program);
  NarrowedProgram copy(program, FeatureMap{std::vector<double>(factors.size()), factors}.apply(program.gram->rows()));
  Program& narrowed = copy.program;
  co_await narrowed.recompute(budget);

  const double negligible = kExactViolation * scale_of(program);
  std::vector<double> offset(factors.size());  // (1 − f²) v, in the units of the narrowed columns.
  for (int step = 0; step < kMostSteps; ++step) {
    Progress inner;
    const Options inner_options{.max_iterations = options.max_iterations - progress.iterations, .refines = false};
    const Summary summary = co_await solve(narrowed, inner_options, inner, budget);
    progress.iterations += inner.iterations;
    if (summary.status != Status::optimal) break;

    const std::vector<double> w = narrowed.weight_vector();
    for (Index k = 0; k < length(w); ++k) offset[k] = (1 - square(factors[k])) * (offset[k] + w[k]);
    double change = 0;
    for (Index n = 0; n < program.size(); ++n) {
      const double linear = program.variables[n].linear - copy.rows.row(program.row_of(n)).dot(offset);
      change = std::max(change, std::abs(linear - std::exchange(narrowed.variables[n].linear, linear)));
    }
    if (change < negligible) break;
  }
  std::vector<double> betas = narrowed.betas();
  program.swap_betas(betas);
  co_await program.recompute(budget);
}

}  // namespace softmargin::qp
