#pragma once

#include <vector>

#include "solver/dual.hpp"

namespace softmargin {

/// The changes that clear away what rounding has left in β. A variable that belongs on a bound, but has no gradient to
/// push it there, can end a hair's breadth away and would pass for free. It goes to the bound if that is a tiny step
/// beside the other variables, and moves no decision value by more than `harmless`. Then Σ β is made 0 again.
std::vector<Change> settle(const Dual& dual, double harmless);

}  // namespace softmargin
