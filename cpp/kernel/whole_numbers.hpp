// Pixels, counts and ratings are small whole numbers. As 16-bit integers, four of them fit the bytes of one double, and
// one instruction multiplies eight. Nothing is rounded, so a product has the bits that it would have from doubles.
#pragma once

#include "base/simd.hpp"
#include "data/matrix.hpp"

namespace softmargin {

/// Whether the values are whole and the rows shorter than 2¹⁵. A value then fits 16 bits, and a dot product 32.
bool has_small_whole_numbers(const Matrix& matrix);

/// A sparse matrix of such rows, in which the bytes of a value are those of four neighbouring features.
Matrix pack_whole_numbers(const Matrix& matrix);

/// Two dot products of packed values.
class PackedSum {
 public:
  void add(simd::Doubles x, simd::Doubles z) { halves_ += simd::dot_of_shorts(x, z); }
  [[nodiscard]] simd::Doubles value() const { return simd::add_neighbours(halves_); }

 private:
  simd::Ints halves_{};
};

}  // namespace softmargin
