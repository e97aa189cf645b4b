// Each round of the decomposition passes over all rows and settles only a few hundred, so its time grows as their
// square. Under a linear kernel, w = Σ β x lets one pass move every variable, and two methods build on that. Newton's
// method on the primal is the quicker with few columns, and coordinate ascent on the dual with many. In between,
// Newton's method takes over if coordinate ascent has not ended in good time.
#pragma once

#include <vector>

#include "qp/stopping_rule.hpp"

namespace softmargin::qp {

/// Whether the kernel is linear, and so many variables are far from their optimum that a guess would save much.
bool needs_linear_guess(const Program& program, const StoppingRule& rule);

/// Whether a factorisation over the columns of a linear kernel costs no more than some passes over its rows.
bool has_few_columns(const Program& program);

/// A guess at the optimum, in time proportional to the stored values.
Job<std::vector<double>> guess_linear_optimum(const Program& program, const StoppingRule& rule, Budget& budget);

}  // namespace softmargin::qp
