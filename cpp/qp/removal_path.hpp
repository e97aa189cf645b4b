// Decremental learning (Cauwenberghs and Poggio, 2000). While one β is taken to 0, the optimum of the others moves
// along straight lines, and turns wherever a variable becomes free or meets a bound. With the free variables and the
// bias swept, the direction of each line is a column of the tableau.
#pragma once

#include <vector>

#include "qp/tableau.hpp"

namespace softmargin::qp {

/// A guess at the optimum of the tableau's program, which is solved, without one variable: β where that path ends, or
/// where it has turned too often. The first path gives the tableau the base that later ones share.
Job<std::vector<double>> follow_removal_path(Tableau& tableau, Index removed, Budget& budget);

}  // namespace softmargin::qp
