#pragma once

#include <vector>

#include "model/classifier.hpp"

namespace softmargin {

inline constexpr Index kUnsure = -1;

/// For each mapped row, the class that is sure to win all its pairs, or `kUnsure`. A label needs only the signs of the
/// decision values, and single precision, which is twice as fast, gives nearly all of them beyond doubt.
/// It serves the Gaussian kernel on dense rows, and is unsure of all others.
std::vector<Index> screen_winners(const Classifier& classifier, const Matrix& rows);

}  // namespace softmargin
