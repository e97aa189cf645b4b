#include "kernel/single_kernel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numbers>

#include "base/simd.hpp"

namespace softmargin {

namespace {

using simd::Floats;

constexpr Index kVectors = Panels::kVectors;
/// Up to here the expansion errs by a few parts in a million.
constexpr double kMostMeanHalfNorm = 16;

/// t for `count` rows, a panel at a time, whose eight sums stay in registers.
template <bool kTakesDifferences>
[[gnu::flatten]] void exponents(const float* panel, const float* source, std::size_t cols, float* out, Index count) {
  for (const float* const end = out + count; out != end; out += Panels::kRows, panel += Panels::kRows) {
    std::array<Floats, kVectors> sums{};
    const float* feature = source;
    do {
      const Floats z = simd::splat(*feature);
      simd::unrolled<kVectors>([&](std::size_t v) {
        const Floats x = simd::load(panel + 4 * v);
        sums[v] += kTakesDifferences ? (x - z) * (x - z) : x * z;
      });
      panel += Panels::kRows;
    } while (++feature != source + cols);
    const Floats h = simd::splat(*feature);
    simd::unrolled<kVectors>([&](std::size_t v) {
      simd::store(out + 4 * v, kTakesDifferences ? sums[v] * -0.5F : sums[v] - (simd::load(panel + 4 * v) + h));
    });
  }
}

/// 2^t − offset in place of t, to within 8 roundoffs. With t = n + r and |r| ≤ ½, the integer n goes into the exponent,
/// and 2^r − 1 is r times the quartic with the least largest error.
[[gnu::flatten]] void powers_of_two(float* values, Index count, float offset) {
  constexpr float kRounder = 0x1.8p23F + 127;  // Adding it leaves n and the exponent's bias in the low bits.
  // NOLINTNEXTLINE(modernize-use-std-numbers): the last is fitted, and only near ln 2.
  static constexpr std::array kQuartic{0.00132647296F, 0.00967151299F, 0.0555073358F, 0.240222424F, 0.693147004F};
  simd::in_strides(count, Panels::kRows, [&](Index first) {
    float* const panel = values + first;
    std::array<Floats, kVectors> r{};
    std::array<Floats, kVectors> series{};
    simd::unrolled<kVectors>([&](std::size_t v) {
      const Floats t = simd::min(simd::max(simd::load(panel + 4 * v), simd::splat(-60.F)), simd::splat(-0x1p-50F));
      const Floats rounded = t + kRounder;
      r[v] = t - (rounded - kRounder);
      series[v] = simd::splat(kQuartic[0]);
      simd::store(panel + 4 * v, std::bit_cast<Floats>(std::bit_cast<simd::Words>(rounded) << 23));
    });
    // Written out, each vector's steps would come together in V8's code, and wait for one another.
    simd::in_strides(length(kQuartic) - 1, 1, [&](Index k) {
      simd::unrolled<kVectors>([&](std::size_t v) { series[v] = series[v] * r[v] + kQuartic[k + 1]; });
    });
    simd::unrolled<kVectors>([&](std::size_t v) {
      const Floats power = simd::load(panel + 4 * v);
      simd::store(panel + 4 * v, (power - offset) + (power * r[v]) * series[v]);
    });
  });
}

[[gnu::flatten]] void raise_to(int degree, float* values, Index count) {
  simd::in_strides(count, Panels::kRows, [&](Index first) {
    std::array<Floats, kVectors> powers{};
    simd::unrolled<kVectors>([&](std::size_t v) { powers[v] = simd::splat(1.F); });
    for (int k = 0; k < degree; ++k)
      simd::unrolled<kVectors>([&](std::size_t v) { powers[v] *= simd::load(values + first + 4 * v); });
    simd::unrolled<kVectors>([&](std::size_t v) { simd::store(values + first + 4 * v, powers[v]); });
  });
}

}  // namespace

bool has_single_form(const Kernel& kernel) {
  constexpr int kHighestDegree = 10;  // Each factor adds its time and its rounding.
  const KernelProperties& known = kernel.properties;
  return known.is_gaussian || (known.polynomial && known.polynomial->degree <= kHighestDegree &&
                               known.is_positive_semidefinite && !known.is_linear);
}

SingleRows::SingleRows(const Kernel& kernel, const Matrix& matrix, Index spare)
    : polynomial_(kernel.properties.polynomial),
      scale_(std::sqrt(polynomial_ ? polynomial_->gamma : 2 * kernel.parameters.gamma / std::numbers::ln2)),
      centre_(matrix.cols()),
      values_(std::make_unique_for_overwrite<float[]>((matrix.rows() + spare) * width())),
      half_norms_(matrix.rows() + spare) {
  if (kernel.ignores_origin()) {
    for (Index r = 0; r < matrix.rows(); ++r) matrix.row(r).add_to(centre_, 1.0 / matrix.rows());
  }
  double sum = 0;
  for (Index r = 0; r < matrix.rows(); ++r) {
    set(r, matrix.row(r));
    sum += half_norm(r);
    largest_half_norm_ = std::max(largest_half_norm_, half_norm(r));
  }
  takes_differences_ = !polynomial_ && !(sum < kMostMeanHalfNorm * matrix.rows());
}

[[gnu::flatten]] void SingleRows::set(Index r, Row row) {
  const Index cols = length(centre_);
  float* const out = &values_[r * width()];
  double squared_norm = 0;
  for (Index feature = 0, k = 0; feature < cols; ++feature) {
    const double given = k < row.size() && row.features[k] == feature ? row.values[k++] : 0;
    const double value = (given - centre_[feature]) * scale_;
    out[feature] = static_cast<float>(value);
    squared_norm += value * value;
  }
  half_norms_[r] = squared_norm / 2;
  out[cols] = static_cast<float>(polynomial_ ? -polynomial_->coef0 / 2 : half_norms_[r]);
}

/// With d features and a roundoff u, differences give t to u ((d + 3) |t| + √(2|t|) (‖x‖ + ‖z‖)), and the expansion to
/// 2 u (d + 5) (h(x) + h(z)). Here ‖z‖ ≤ ‖x‖ + √(2|t|), and K errs by ln 2 × 2^t times as much, which is bounded in t.
double SingleRows::error_at(Index r) const {
  const double terms = length(centre_) + 5.0;
  const double h = half_norm(r);
  return kSingleRoundoff * (8 + (takes_differences_ ? 0.4 * terms + 1.5 * std::sqrt(h) : terms * (4.2 * h + 1.5)));
}

double SingleRows::relative_error(double sum_of_half_norms) const {
  return kSingleRoundoff * (8 + 1.4 * (length(centre_) + 5) * sum_of_half_norms);
}

double SingleRows::value_cost() const { return 0.4 + (takes_differences_ ? 0.08 : 0.05) * length(centre_); }

[[gnu::flatten]] Panels::Panels(const SingleRows& all, RowList rows)
    : all_(all),
      padded_size_(round_up(length(rows), kRows)),
      values_(std::make_unique_for_overwrite<float[]>(padded_size_ * all.width())) {
  const auto width = static_cast<Index>(all.width());
  for (Index r = 0; r < padded_size_; r += 4) {
    std::array<const float*, 4> from{};
    simd::unrolled<4>([&](Index k) { from[k] = all.row(rows[std::min(r + k, length(rows) - 1)]); });
    float* const to = &values_[all.width() * (r - r % kRows) + r % kRows];
    simd::in_strides(width, 1, [&](Index f) {
      simd::store(to + static_cast<std::size_t>(f) * kRows, Floats{from[0][f], from[1][f], from[2][f], from[3][f]});
    });
  }
}

[[gnu::flatten]] const float* Panels::column(Index source, float offset, float* out) const {
  (all_.takes_differences() ? exponents<true> : exponents<false>)(values_.get(), all_.row(source), all_.width() - 1,
                                                                  out, padded_size_);
  if (const std::optional<Polynomial>& polynomial = all_.polynomial()) {
    raise_to(polynomial->degree, out, padded_size_);
  } else {
    powers_of_two(out, padded_size_, offset);
  }
  return out;
}

[[gnu::flatten]] void add_single_columns(const float* const* columns, std::span<const double> coefficients,
                                         double offset, double* out, Index size) {
  std::array<simd::Floats, kSingleTerms> factors{};
  simd::Doubles constant{};
  for (Index s = 0; s < length(coefficients); ++s) {
    factors[s] = simd::splat(static_cast<float>(coefficients[s]));
    constant += offset * coefficients[s];
  }
  simd::in_strides(size, Panels::kRows, [&](Index row) {
    std::array<simd::Floats, Panels::kVectors> sums{};
    simd::in_strides(length(coefficients), 1, [&](Index s) {
      const float* const column = columns[s] + row;
      simd::unrolled<Panels::kVectors>([&](std::size_t v) { sums[v] += factors[s] * simd::load(column + 4 * v); });
    });
    simd::unrolled<Panels::kVectors>([&](std::size_t v) {
      double* const to = out + row + 4 * v;
      simd::store(to, simd::load(to) + (simd::Doubles{sums[v][0], sums[v][1]} + constant));
      simd::store(to + 2, simd::load(to + 2) + (simd::Doubles{sums[v][2], sums[v][3]} + constant));
    });
  });
}

}  // namespace softmargin
