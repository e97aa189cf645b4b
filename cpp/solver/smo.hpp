#pragma once

#include "solver/spectator.hpp"

namespace softmargin {

/// Sequential minimal optimisation. Each step raises the variable with the largest gradient, and lowers by as much the
/// partner that promises the largest gain (Fan, Chen and Lin, 2005).
Task<Round> run_smo(Subproblem& subproblem, Quota quota, Spectator* spectator, Budget& budget);

}  // namespace softmargin
