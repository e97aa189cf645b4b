#pragma once
#include <array>
#include <cmath>
namespace softmargin {
inline std::array<double, 64> tuning{};
inline std::array<double, 64> tally{};
inline void (*trace)(std::array<double, 9>);
}  // namespace softmargin
#define TUNE(k, v) (softmargin::tuning[k] != 0 ? softmargin::tuning[k] : (v))
