#pragma once

#include "qp/method_selector.hpp"
#include "qp/stopping_rule.hpp"

namespace softmargin::qp {

/// Whether `run_single_phase` pays for a program of these rows.
bool suits_single_precision(const Program& program);

/// For a program that is solved only once: if it suits, even its start is then computed in single precision.
void prefer_single_precision(Program& program);

/// The decomposition method on a program in single precision. It goes as near the optimum as SMO cheaply can, and only
/// supplies a start: the solver goes on in double, and judges the result. Returns what it has learned of SMO.
Job<MethodSelector> run_single_phase(Program& program, const StoppingRule& rule, Progress& progress, Budget& budget);

}  // namespace softmargin::qp
