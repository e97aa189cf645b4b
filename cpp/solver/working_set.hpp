#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/survey.hpp"

namespace softmargin {

/// The worst violators gain most from a step each. But where the kernel is nearly singular, they are all alike, and
/// only a varied sample has rows that balance each other and so can travel far together.
enum class Choice : std::uint8_t { worst, sample };

/// The places of the variables to work on next, ascending: `kept`, and up to `fresh` others. Half of those want to rise
/// and half to fall, and the worst violation is always inside.
std::vector<Index> choose_working_set(const Dual& dual, const Survey& survey, std::span<const Index> kept, Index fresh,
                                      Choice choice);

/// The places of the variables that are free, or part of some violating pair, ascending.
std::vector<Index> contenders(const Dual& dual, const Survey& survey);

}  // namespace softmargin
