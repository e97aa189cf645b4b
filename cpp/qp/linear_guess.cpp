#include "qp/linear_guess.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "qp/coordinate_ascent.hpp"
#include "qp/dominant_columns.hpp"
#include "qp/narrowed_program.hpp"
#include "qp/primal_newton.hpp"
#include "qp/working_set.hpp"

namespace softmargin::qp {

namespace {

/// Coordinate ascent may take a part of what the method after it would cost. With many columns that is the active-set
/// method, and with few it is Newton's, whose Hessians and factors cost many passes only if the rows are few too. The
/// passes that coordinate ascent needs grow with C‖x‖². The figures were found by measurement.
double passes_of_ascent(const LinearIterate& iterate, bool newton_may_follow) {
  if (std::isinf(iterate.condition)) return 250;  // Without bounds there may be no optimum.
  const double rows = length(iterate.program.rows);
  const double rank = std::min<double>(iterate.rows.cols(), rows);
  const double size = iterate.rows.mean_row_size();
  const double pass = rows * (size + 100);
  if (!newton_may_follow) return std::clamp(rank * rank * rank / pass, 1000.0, 2e4);
  const double newton = rank * (8 * size * size + 5 * rank * rank) / pass;
  const double ascent = 8 + 4 * std::min(iterate.condition, 5 * std::sqrt(iterate.condition));
  return newton > ascent ? newton / 2 : 0;
}

}  // namespace

bool needs_linear_guess(const Program& program, const StoppingRule& rule) {
  // With few columns, the steps of the decomposition are cheap.
  const Index many = program.gram->rows().cols() > 50 ? 256 : 1000;
  if (!program.gram->kernel().properties.is_linear || length(program.rows) <= many) return false;
  // Newton's method needs finite boxes.
  if (std::isinf(program.widest_box()) && has_few_columns(program)) return false;
  const KktState kkt(program);
  const Index violators = length(free_or_violating(program, kkt));
  return !rule.is_optimal(kkt) && violators > many && violators * kkt.violation > 0.5 * many * rule.unit(kkt);
}

bool has_few_columns(const Program& program) {
  const Matrix& rows = program.gram->rows();
  const double cols = rows.cols();
  return cols * cols * cols <= 600 * rows.mean_row_size() * length(program.rows);
}

Job<std::vector<double>> guess_linear_optimum(const Program& program, const StoppingRule& rule, Budget& budget) {
  const bool suits_newton = has_few_columns(program);
  DominantColumns dominant;
  // Newton's method does not mind how wide a column is.
  if (!suits_newton) dominant.find(program);
  std::optional<NarrowedProgram> narrowed;
  if (dominant.count() > 0) {
    narrowed.emplace(program, dominant.narrow(program.gram->rows()));
    co_await narrowed->program.recompute(budget);
  }
  // Where the gradients' scale comes from Kβ, dominant columns inflate it.
  const StoppingRule own_rule = narrowed ? StoppingRule(rule.options(), narrowed->program) : rule;
  LinearIterate iterate(narrowed ? narrowed->program : program, dominant, own_rule, budget);
  CoordinateAscent ascent(iterate);
  const bool has_converged = co_await ascent.run(passes_of_ascent(iterate, suits_newton));
  if (!has_converged && suits_newton) {
    PrimalNewton newton(iterate);
    co_await newton.run();
  }
  std::vector<double> beta(program.size());
  std::ranges::transform(iterate.terms, beta.begin(), &LinearIterate::Term::beta);
  if (!narrowed) co_return beta;
  narrowed->program.swap_betas(beta);
  dominant.meet_sums(narrowed->program, iterate.sums);
  co_return narrowed->program.betas();
}

}  // namespace softmargin::qp
