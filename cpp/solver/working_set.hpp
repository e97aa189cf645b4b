#pragma once

#include <span>
#include <vector>

#include "solver/survey.hpp"

namespace softmargin {

/// The places of the variables to work on next, ascending: `kept`, and up to `fresh` others. Half of those are the ones
/// that most want to rise, and half the ones that most want to fall, so the worst violation is always inside.
std::vector<Index> choose_working_set(const Dual& dual, const Survey& survey, std::span<const Index> kept, Index fresh);

/// The places of the variables that are free, or part of some violating pair, ascending.
std::vector<Index> contenders(const Dual& dual, const Survey& survey);

}  // namespace softmargin
