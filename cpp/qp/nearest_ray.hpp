#pragma once

#include "qp/basis.hpp"

namespace softmargin::qp {

/// In many dimensions the solver's own path to an endless direction is too ill-conditioned to follow. This takes a
/// well-conditioned one: hold the largest β of a start fixed, drop the linear term, and minimise βᵀKβ over the other β
/// that have no bound. If the minimum is 0, the weights are a ray, with the fixed variable last.
///
/// The start has weights of both signs. From a few of them, the last to join are so small in hundreds of dimensions
/// that rounding hides their signs. From very many they are not.
Job<Direction> nearest_ray(Subproblem subproblem, const Direction& start, Budget& budget);

}  // namespace softmargin::qp
