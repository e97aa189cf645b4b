#pragma once

#include "solver/subproblem.hpp"

namespace softmargin {

/// Sequential minimal optimisation. Each step raises the variable with the largest gradient, and lowers by as much the
/// partner that promises the largest gain (Fan, Chen and Lin, 2005).
Round run_smo(Subproblem& subproblem, Quota quota);

}  // namespace softmargin
