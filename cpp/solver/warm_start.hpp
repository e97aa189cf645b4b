#pragma once

#include <span>
#include <vector>

#include "solver/dual.hpp"

namespace softmargin {

/// Gives a dual new bounds on α, and moves it to a feasible point near a guess at α. The guess may be for another C,
/// another kernel or other rows, or be nonsense: the point is never worse than β = 0. It may be empty. Only a convex
/// problem uses the guess, since another's answer would depend on it.
Task<> warm_start(Dual& dual, std::vector<double> bounds, std::vector<double> alpha, Budget& budget);

/// The same, from where the dual stands. Only the variables that must move cost any kernel values.
Task<> move_boxes(Dual& dual, std::vector<double> bounds, Budget& budget);

/// Closes the boxes at these places. Their rows then have no say, but the solver still keeps their decision values.
Task<> hold_out(Dual& dual, std::span<const Index> places, Budget& budget);

}  // namespace softmargin
