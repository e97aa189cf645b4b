#pragma once

#include <span>

#include "solver/dual.hpp"

namespace softmargin {

/// Moves a dual from β = 0 to a feasible point near a guess at α. The guess may be for another C, another kernel or
/// other rows, or be nonsense: the point is never worse than β = 0.
Task<> warm_start(Dual& dual, std::span<const double> alpha, Budget& budget);

}  // namespace softmargin
