// Each round of the decomposition passes over all rows and settles only a few hundred, so its time grows as their
// square. Under a linear kernel, w = Σ β x lets one pass move every variable, and two methods build on that.
//
// With few columns, the augmented Lagrangian method makes the primal smooth, and Newton's method minimises it (Yan and
// Li, 2020):
//
//     φ(w) = ½‖w‖² + Σ max over the box of  β (p − w·x) − (β − β₀)² / 2σ.
//
// The maximum is at β = clip(β₀ + σ (p − w·x)). After each minimisation, β₀ becomes β and σ grows. With many columns
// the rows are nearly orthogonal, and coordinate ascent on the dual is the quicker (Hsieh and others, 2008). In
// between, Newton's method takes over if coordinate ascent has not ended in good time.
//
// Both take a constraint's multiplier b for the weight of a constant feature. Its ½(b − b₀)² in the primal fades as b₀
// follows b, which is the method of multipliers.
#pragma once

#include <vector>

#include "qp/stopping_rule.hpp"

namespace softmargin::qp {

/// Whether the kernel is linear, and so many variables are far from their optimum that a guess would save much.
bool needs_primal_guess(const Program& program, const StoppingRule& rule);

/// Whether a factorisation over the columns of a linear kernel costs no more than some passes over its rows.
bool has_few_columns(const Program& program);

/// A guess at the optimum, in time proportional to the stored values.
Job<std::vector<double>> guess_from_primal(const Program& program, const StoppingRule& rule, Budget& budget);

}  // namespace softmargin::qp
