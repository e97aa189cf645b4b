// 128-bit vectors. The operators come from the compiler's vector extension, which lowers them to WASM SIMD in the
// browser and to SSE or NEON natively. No operation is fused or approximate, so every machine gets the same bits.
//
// The WebAssembly is compiled for size, which inlines and unrolls almost nothing. So an inner loop is written with the
// two loops below, in a function marked `gnu::flatten`. V8 loads all the operands of a turn before it uses any, so
// those and the sums should number at most fourteen vectors.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace softmargin::simd {

using Doubles = double __attribute__((vector_size(16)));
using Bits = std::uint64_t __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using Counts = std::uint16_t __attribute__((vector_size(16)));

inline Doubles splat(double x) { return Doubles{x, x}; }
inline Floats splat(float x) { return Floats{x, x, x, x}; }

template <class Vector>
[[gnu::always_inline]] inline Vector load_as(const void* from) {
  Vector x;
  std::memcpy(&x, from, sizeof x);
  return x;
}

inline Doubles load(const double* from) { return load_as<Doubles>(from); }
inline Floats load(const float* from) { return load_as<Floats>(from); }
inline Counts load(const std::uint16_t* from) { return load_as<Counts>(from); }

/// Two numbers of either precision, as doubles.
[[gnu::always_inline]] inline Doubles load_pair(const double* from) { return load_as<Doubles>(from); }
[[gnu::always_inline]] inline Doubles load_pair(const float* from) {
  using Pair = float __attribute__((vector_size(8)));
  return __builtin_convertvector(load_as<Pair>(from), Doubles);
}

inline void store(double* to, Doubles x) { std::memcpy(to, &x, sizeof x); }
inline void store(float* to, Floats x) { std::memcpy(to, &x, sizeof x); }
inline void store(std::uint16_t* to, Counts x) { std::memcpy(to, &x, sizeof x); }

/// Calls `step` with 0, 1 … kCount − 1, with no loop left, so that arrays of vectors can stay in registers.
template <int kCount, class Step>
[[gnu::always_inline, gnu::flatten]] inline void unrolled(Step step) {
#pragma GCC unroll 16
  for (int k = 0; k < kCount; ++k) step(k);
}

/// Calls `step` with 0, `stride`, 2 × `stride` … below `end`. In V8 a loop whose test comes first is slower, and makes
/// its vector constants anew in every turn.
template <class Step>
[[gnu::always_inline, gnu::flatten]] inline void in_strides(int end, int stride, Step step) {
  if (end <= 0) return;
  int first = 0;
  do {
    step(first);
  } while ((first += stride) < end);
}

inline Bits bits(Doubles x) { return std::bit_cast<Bits>(x); }
inline Doubles from_bits(Bits x) { return std::bit_cast<Doubles>(x); }

/// x where a > b, and 0 elsewhere.
inline Doubles where_greater(Doubles a, Doubles b, Doubles x) {
  return from_bits(std::bit_cast<Bits>(a > b) & bits(x));
}

inline Doubles max(Doubles a, Doubles b) {
#ifdef __wasm_simd128__
  return std::bit_cast<Doubles>(wasm_f64x2_pmax(std::bit_cast<v128_t>(a), std::bit_cast<v128_t>(b)));
#else
  return a < b ? b : a;
#endif
}

inline Floats max(Floats a, Floats b) {
#ifdef __wasm_simd128__
  return std::bit_cast<Floats>(wasm_f32x4_pmax(std::bit_cast<v128_t>(a), std::bit_cast<v128_t>(b)));
#else
  return a < b ? b : a;
#endif
}

inline Floats min(Floats a, Floats b) {
#ifdef __wasm_simd128__
  return std::bit_cast<Floats>(wasm_f32x4_pmin(std::bit_cast<v128_t>(a), std::bit_cast<v128_t>(b)));
#else
  return b < a ? b : a;
#endif
}

inline Doubles sqrt(Doubles x) {
#ifdef __wasm_simd128__
  return std::bit_cast<Doubles>(wasm_f64x2_sqrt(std::bit_cast<v128_t>(x)));
#else
  return Doubles{std::sqrt(x[0]), std::sqrt(x[1])};
#endif
}

/// Reads the bytes of each as eight 16-bit integers, multiplies those, and adds each two neighbouring products.
inline Ints dot_of_shorts(Doubles x, Doubles z) {
#ifdef __wasm_simd128__
  return std::bit_cast<Ints>(wasm_i32x4_dot_i16x8(std::bit_cast<v128_t>(x), std::bit_cast<v128_t>(z)));
#else
  const auto high = [](Words words) { return std::bit_cast<Ints>(words) >> 16; };
  const auto a = std::bit_cast<Words>(x);
  const auto b = std::bit_cast<Words>(z);
  return high(a) * high(b) + high(a << 16) * high(b << 16);
#endif
}

inline Doubles add_neighbours(Ints x) {
  return __builtin_convertvector(__builtin_shufflevector(x, x, 0, 2) + __builtin_shufflevector(x, x, 1, 3), Doubles);
}

inline double largest(Doubles x) { return x[0] < x[1] ? x[1] : x[0]; }
inline float largest(Floats x) {
  x = max(x, Floats{x[2], x[3], x[0], x[1]});
  return max(x, Floats{x[1], x[0], x[3], x[2]})[0];
}
[[gnu::always_inline]] inline double sum(Doubles x) { return x[0] + x[1]; }

/// The odd value at the end goes through the same arithmetic, so a value never depends on its position in a block.
template <class Function>
[[gnu::always_inline, gnu::flatten]] inline void transform(std::span<const double> from, double* to,
                                                           Function function) {
  const int even = static_cast<int>(from.size() / 2 * 2);
  in_strides(even, 2, [&](int k) { store(to + k, function(load(from.data() + k))); });
  if (from.size() % 2 == 1) to[even] = function(splat(from[even]))[0];
}

}  // namespace softmargin::simd
