#include "kernel/exact_rank.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace softmargin {

namespace {

using Residue = std::uint64_t;
using Residues = std::vector<Residue>;

constexpr double kProductCost = 3;

/// Arithmetic modulo a prime below 2³¹.
struct Field {
  Residue prime;

  [[nodiscard]] Residue minus(Residue a, Residue b) const { return a >= b ? a - b : a + prime - b; }
  [[nodiscard]] Residue multiply_add(Residue a, Residue b, Residue c = 0) const { return (a * b + c) % prime; }

  /// line += factor × other, from `first` on. With Shoup's estimate of the quotient each term is below twice the prime,
  /// at the cost of no division. The line is left unreduced.
  [[gnu::flatten]] void add_multiple(Residues& line, Residue factor, const Residues& other, Index first) const {
    const Residue p = prime;
    const Residue ratio = (factor << 32U) / p;
    const Residue* x = other.data() + first;
    for (Residue *sum = line.data() + first, *end = line.data() + line.size(); sum != end; ++sum, ++x)
      *sum += factor * *x - (ratio * *x >> 32U) * p;
  }

  [[nodiscard]] Residue power(Residue base, Residue exponent) const {
    Residue result = 1;
    for (; exponent > 0; exponent /= 2, base = multiply_add(base, base)) {
      if (exponent % 2 == 1) result = multiply_add(result, base);
    }
    return result;
  }

  [[nodiscard]] Residue inverse(Residue a) const { return power(a, prime - 2); }

  [[nodiscard]] Residue of(double x) const {
    int exponent = 0;
    const auto integer = static_cast<Residue>(std::frexp(std::abs(x), &exponent) * 0x1p53);
    exponent -= 53;
    const Residue half = (prime + 1) / 2;
    const Residue size = multiply_add(integer % prime, power(exponent < 0 ? half : 2, std::abs(exponent)));
    return x < 0 ? minus(0, size) : size;
  }
};

Job<std::vector<Residues>> kernel_residues(Field field, const std::optional<Polynomial>& polynomial,
                                           const Matrix& matrix, RowList rows, Budget& budget) {
  const Index size = length(rows);
  std::vector<Residues> kernel(size, Residues(size));
  std::vector<Residues> values(size);
  Residues scattered(matrix.cols());
  const Residue gamma = polynomial ? field.of(polynomial->gamma) : 0;
  const Residue coef0 = polynomial ? field.of(polynomial->coef0) : 0;
  for (Index a = 0; a < size; ++a) {
    const Row row = matrix.row(rows[a]);
    for (Index k = 0; k < row.size(); ++k) {
      values[a].push_back(field.of(row[k]));
      scattered[row.features[k]] = values[a].back();
    }
    const auto dot_with = [&](Index b) {
      const Row other = matrix.row(rows[b]);
      // The two halves of the products are summed apart, so that neither overflows.
      Residue high = 0;
      Residue low = 0;
      for (Index k = 0; k < other.size(); ++k) {
        const Residue product = values[b][k] * scattered[other.features[k]];
        high += product >> 32U;
        low += product & 0xffffffffU;
      }
      return field.multiply_add(high % field.prime, Residue{1} << 32U, low);
    };
    for (Index b = 0; b <= a; ++b) {
      kernel[a][b] = kernel[b][a] = polynomial
                                        ? field.power(field.multiply_add(gamma, dot_with(b), coef0), polynomial->degree)
                                        : scattered[rows[b]];
    }
    for (const Index feature : row.features) scattered[feature] = 0;
    co_await budget.spend(kProductCost * row.size() * (a + 20));
  }
  co_return kernel;
}

/// Gaussian elimination on Hₐᵦ = Kₐᵦ − Kₐ₀ − K₀ᵦ + K₀₀, for a and b from 1 on.
Job<bool> is_singular(Field field, std::vector<Residues> h, Budget& budget) {
  const Index size = length(h);
  for (Index a = 1; a < size; ++a) {
    for (Index b = 1; b < size; ++b)
      h[a][b] = field.minus(field.minus(h[a][b], h[a][0]), field.minus(h[0][b], h[0][0]));
  }
  for (Index k = 1; k < size; ++k) {
    for (Residues& line : h) line[k] %= field.prime;
    const auto pivot = std::find_if(h.begin() + k, h.end(), [&](const Residues& line) { return line[k] != 0; });
    if (pivot == h.end()) co_return true;
    std::swap(h[k], *pivot);
    for (Residue& entry : h[k]) entry %= field.prime;
    const Residue inverse = field.inverse(h[k][k]);
    for (Index a = k + 1; a < size; ++a) {
      const Residue factor = field.minus(0, field.multiply_add(h[a][k], inverse));
      field.add_multiple(h[a], factor, h[k], k + 1);
    }
    co_await budget.spend(kProductCost * square(size - k));
  }
  co_return false;
}

}  // namespace

Job<bool> are_dependent(const Kernel& kernel, const Matrix& matrix, RowList rows, Budget& budget) {
  for (const Residue prime : {2147483629U, 2147483587U, 2147483579U}) {
    std::vector<Residues> values =
        co_await kernel_residues({prime}, kernel.properties.polynomial, matrix, rows, budget);
    if (!co_await is_singular({prime}, std::move(values), budget)) co_return false;
  }
  co_return true;
}

}  // namespace softmargin
