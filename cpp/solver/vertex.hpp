#pragma once

#include <vector>

#include "solver/survey.hpp"

namespace softmargin {

/// Where α is not unique, SMO leaves it spread over many free variables, some of them next to nothing. These changes
/// slide it along null directions of K, which moves no decision value, until the free rows are independent. So a line
/// in the plane rests on at most three.
Task<std::vector<Change>> slide_to_vertex(const Dual& dual, const Survey& survey, Budget& budget);

}  // namespace softmargin
