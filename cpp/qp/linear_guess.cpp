#include "qp/linear_guess.hpp"

#include <algorithm>
#include <cmath>

#include "qp/coordinate_ascent.hpp"
#include "qp/primal_newton.hpp"
#include "qp/working_set.hpp"

namespace softmargin::qp {

namespace {

/// With few rows for each column, Newton's Hessians and their factors cost as much as many passes. Coordinate ascent
/// needs more as C‖x‖² grows, so where that is small it goes first, for up to half of that cost. The figures were found
/// by measurement.
double passes_of_ascent(const LinearIterate& iterate) {
  constexpr double kMostPasses = 1000;
  const Program& program = iterate.program;
  if (!has_few_columns(program)) return kMostPasses;
  const double cols = iterate.rows.cols();
  const double size = iterate.rows.mean_row_size();
  const double newton = cols * (8 * size * size + 5 * cols * cols) / (length(program.rows) * (size + 100));
  const double ascent = 8 + 4 * std::min(iterate.condition, 5 * std::sqrt(iterate.condition));
  return newton > ascent ? std::min(newton / 2, kMostPasses) : 0;
}

}  // namespace

bool needs_linear_guess(const Program& program, const StoppingRule& rule) {
  constexpr Index kMany = 1000;
  if (!program.gram->kernel().properties.is_linear || length(program.rows) <= kMany) return false;
  const KktState kkt(program);
  const Index violators = length(free_or_violating(program, kkt));
  return std::isfinite(program.widest_box()) && !rule.is_optimal(kkt) && violators > kMany &&
         violators * kkt.violation > 0.5 * kMany * rule.unit(kkt);
}

bool has_few_columns(const Program& program) {
  const Matrix& rows = program.gram->rows();
  const double cols = rows.cols();
  return cols * cols * cols <= 600 * rows.mean_row_size() * length(program.rows);
}

Job<std::vector<double>> guess_linear_optimum(const Program& program, const StoppingRule& rule, Budget& budget) {
  LinearIterate iterate(program, rule, budget);
  CoordinateAscent ascent(iterate);
  const bool has_converged = co_await ascent.run(passes_of_ascent(iterate));
  if (!has_converged && has_few_columns(program)) {
    PrimalNewton newton(iterate);
    co_await newton.run();
  }
  std::vector<double> beta(program.size());
  std::ranges::transform(iterate.terms, beta.begin(), &LinearIterate::Term::beta);
  co_return beta;
}

}  // namespace softmargin::qp
