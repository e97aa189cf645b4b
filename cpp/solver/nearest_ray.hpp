#pragma once

#include "solver/basis.hpp"

namespace softmargin {

/// In many dimensions the hard margin's own path to a conflict leads through margins too thin to compute. This takes a
/// well-conditioned one: hold one α of a suspect direction fixed, drop the linear term, and minimise ‖w‖ over the other
/// α that have no bound. If the minimum is 0, the weights are a ray, with the fixed variable last.
Task<Direction> nearest_ray(Subproblem subproblem, const Direction& suspect, Budget& budget);

}  // namespace softmargin
