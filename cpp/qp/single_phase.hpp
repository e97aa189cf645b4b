#pragma once

#include "qp/method_selector.hpp"
#include "qp/stopping_rule.hpp"

namespace softmargin::qp {

/// Whether `run_single_phase` pays for a program of these rows.
bool suits_single_precision(const Program& program);

/// If it suits, even the program's start is then computed in single precision.
void prefer_single_precision(Program& program, bool is_solved_once);

/// The decomposition method on a program in single precision. It goes as near the optimum as SMO cheaply can, and
/// leaves it to the caller to judge the result in double. Returns what it has learned of SMO.
Job<MethodSelector> run_single_phase(Program& program, const StoppingRule& rule, Progress& progress, Budget& budget);

}  // namespace softmargin::qp
