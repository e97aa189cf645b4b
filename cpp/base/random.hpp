#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "base/numbers.hpp"

namespace softmargin {

/// SplitMix64. The standard library's shuffle differs from one vendor to the next, and a seed must mean one thing.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t x = state_ += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  void shuffle(std::span<Index> items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[next() % left]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace softmargin
