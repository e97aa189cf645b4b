#include "qp/solve.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "qp/change_expansion.hpp"
#include "qp/equal_variables.hpp"
#include "qp/restriction.hpp"
#include "qp/single_phase.hpp"
#include "qp/solver.hpp"

namespace softmargin::qp {

namespace {

/// In a program whose Kβ comes from single precision, adds the variables that an error bound does not prove to stay at
/// 0 and to have no say in the multipliers, with `spare` to spare. Returns whether there were new ones.
bool mark_doubtful(const Program& program, double spare, std::span<std::uint8_t> is_doubtful) {
  const KktState kkt(program);
  const SingleRows& rows = program.gram->single().rows();
  bool has_grown = false;
  for (Index n = 0; n < program.size(); ++n) {
    const Variable& variable = program.variables[n];
    const MultiplierBounds& bounds = kkt.constraints[variable.constraint];
    const double clearance = variable.can_rise() ? std::min(bounds.max_up, bounds.min_low) - program.gradient(n)
                                                 : program.gradient(n) - std::max(bounds.max_up, bounds.min_low);
    // A value has the same error each time that it is used, so that error meets only β itself. Sums err all the way.
    const double error = rows.error_at(program.row_of(n)) * kkt.beta_norm + kSingleSumError * program.path_length;
    if (is_doubtful[n] || (variable.beta == 0 && variable.width() > 0 && clearance > error + spare)) continue;
    is_doubtful[n] = 1;
    has_grown = true;
  }
  return has_grown;
}

/// Whether the point is optimal, with an error of Kβ far below the tolerance at a few rows. One is the row that has
/// most to lose by its distance from the centre.
Job<bool> is_optimal_in_single(const Program& program, const StoppingRule& rule, Budget& budget) {
  const KktState kkt(program);
  if (!rule.is_optimal(kkt)) co_return false;

  const SingleRows& all = program.gram->single().rows();
  std::vector<Index> positions = subsample(indices_below(length(program.rows)), 8);
  ChangeExpansion from_zero(*program.gram);
  double most = 0;
  for (const Variable& variable : program.variables) {
    const Index row = program.rows[variable.position];
    from_zero.add(row, 0, variable.beta);
    if (const double risk = std::abs(variable.beta) * all.half_norm(row); risk > most) {
      most = risk;
      positions.front() = variable.position;
    }
  }
  const std::vector<Index> rows = gather(program.rows, positions);
  const CacheGroup group{.rows = rows};
  std::vector<double> sums(rows.size());
  co_await program.gram->accumulate({&group, 1}, from_zero.expansion(), sums, budget);
  double largest = 0;
  for (Index k = 0; k < length(rows); ++k)
    largest = std::max(largest, std::abs(sums[k] - program.k_beta[positions[k]]));
  co_return largest < rule.tolerance(kkt) / 20;
}

/// Solves in double precision for the variables that are in doubt, until that leaves no other in doubt.
Job<Summary> solve_doubtful(Program& program, const StoppingRule& rule, MethodSelector selector, Progress& progress,
                            Budget& budget) {
  const KktState kkt(program);
  // Only the Gaussian has a bound on its error. Under a polynomial every variable is in doubt.
  const bool screens = rule.options().may_screen && program.gram->kernel().properties.is_gaussian &&
                       kkt.violation < kFinishingViolation * rule.unit(kkt);
  const IterationObserver none;
  std::vector<std::uint8_t> is_doubtful(program.size());
  Summary summary;
  for (double spare = screens ? 4 * kkt.violation : kInfinity; mark_doubtful(program, spare, is_doubtful);) {
    Restriction part(program, indices_where(program.size(), [&](Index n) { return is_doubtful[n] != 0; }));
    const bool is_whole = part.program.size() == program.size();
    if (is_whole && rule.options().keeps_columns) part.program.groups = program.groups;
    co_await part.program.recompute(budget);
    if (is_whole) part.program.groups = program.groups;
    Solver solver(part.program, rule, progress, budget);
    summary = co_await solver.run(selector, is_whole ? rule.options().observer : none);
    if (is_whole) {
      program.variables = part.program.variables;
    } else {
      co_await program.apply(part.changes(), budget);
    }
    for (Index k = 0; k < length(part.positions); ++k) program.k_beta[part.positions[k]] = part.program.k_beta[k];
    // Far from the optimum the bias is chosen by the slacks of all the rows.
    spare = summary.status == Status::optimal ? 0 : kInfinity;
  }
  program.precision = Precision::full;
  co_return summary;
}

}  // namespace

Job<Summary> solve(Program& program, Options options, Progress& progress, Budget& budget) {
  progress = {};
  const StoppingRule rule(options, program);
  MethodSelector selector;
  if (program.precision == Precision::single) {
    selector = co_await run_single_phase(program, rule, progress, budget);
    if (options.may_stay_single) {
      if (co_await is_optimal_in_single(program, rule, budget)) {
        if (options.shares) co_await share_among_equal_variables(program, rule.gradient_scale(), budget);
        co_return Summary{Status::optimal, false, std::nullopt};
      }
    }
    co_return co_await solve_doubtful(program, rule, selector, progress, budget);
  }
  if (suits_single_precision(program)) {
    // Kβ is right in double precision already, so only the net changes are needed in it.
    Restriction copy(program, indices_below(program.size()));
    copy.program.groups = program.groups;
    copy.program.precision = Precision::single;
    selector = co_await run_single_phase(copy.program, rule, progress, budget);
    co_await program.apply(copy.changes(), budget);
  }
  Solver solver(program, rule, progress, budget);
  co_return co_await solver.run(selector, options.observer);
}

}  // namespace softmargin::qp
