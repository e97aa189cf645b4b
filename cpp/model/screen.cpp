// Centre the rows and scale them by √(2γ / ln 2). The Gaussian is then 2^t with t = x·z − h(x) − h(z), where h = ½‖·‖².
// No partial sum of t exceeds 2 (h(x) + h(z)), so with d features and a unit roundoff u, t errs by at most
// 2 (d + 5) u (h(x) + h(z)), which bounds the relative error of the kernel value too. Summing n terms adds n u.
#include "model/screen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "base/simd.hpp"
#include "model/vote.hpp"

namespace softmargin {

namespace {

using simd::Floats;

constexpr double kUnitRoundoff = 0x1p-24;
constexpr float kLeastExponent = -60;

/// 2^t to within 64 roundoffs, or 2^kLeastExponent if that is more.
Floats power_of_two(Floats t) {
  constexpr float kRounder = 0x1.8p23F;
  t = simd::max(t, Floats{} + kLeastExponent);
  const Floats rounded = t + kRounder;
  const Floats x = (t - (rounded - kRounder)) * std::numbers::ln2_v<float>;
  const Floats series = 1 + x * (1 + x * (1.F / 2 + x * (1.F / 6 + x * (1.F / 24 + x * (1.F / 120)))));
  return std::bit_cast<Floats>(std::bit_cast<simd::Words>(series) + (std::bit_cast<simd::Words>(rounded) << 23));
}

class Screen {
 public:
  static constexpr Index kVectors = 3;
  static constexpr Index kRows = 4 * kVectors;

  explicit Screen(const Classifier& classifier)
      : classifier_(classifier),
        cols_(classifier.support_vectors.cols()),
        centre_(cols_),
        scale_(std::sqrt(2 * classifier.formula.gamma / std::numbers::ln2)),
        values_(round_up(classifier.support_vectors.rows(), 2)),
        support_(values_.size() * (cols_ + 1)),
        panel_(cols_ + 1) {
    const Matrix& support = classifier.support_vectors;
    for (Index s = 0; s < support.rows(); ++s) {
      for (std::size_t k = 0; k < cols_; ++k) centre_[k] += support.row(s).values[k] / support.rows();
    }
    for (Index s = 0; s < support.rows(); ++s) {
      const auto store = [&](std::size_t k, float value) { support_[s * (cols_ + 1) + k] = value; };
      support_reach_ = std::max(support_reach_, convert(support.row(s), store));
    }
  }

  /// For up to `kRows` rows from `first` on.
  void judge(const Matrix& rows, Index first, std::span<Index> winners) {
    std::array<double, kRows> reach{};
    for (Index r = 0; r < length(winners); ++r) {
      const auto store = [&](std::size_t k, float value) { panel_[k][r / 4][r % 4] = value; };
      reach[r] = support_reach_ + convert(rows.row(first + r), store);
    }
    for (std::size_t s = 0; s < values_.size(); s += 2) compute_two(s);

    const Index classes = classifier_.class_count;
    std::vector<Index> sure_wins(static_cast<std::size_t>(kRows) * classes);
    for (const auto [negative, positive, number] : ClassPairs(classes)) {
      const PairFunction& pair = classifier_.pairs[number];
      const auto [sum, size, floor] = sum_up(pair);
      for (Index r = 0; r < length(winners); ++r) {
        const double error = kUnitRoundoff * (2 * (cols_ + 5) * reach[r] + length(pair.support) + 128);
        const double decision = sum[r / 4][r % 4] + pair.bias;
        if (!(error < 0.01 && std::abs(decision) > error * size[r / 4][r % 4] + floor)) continue;
        const Index side = decision > 0 ? positive : negative;
        if (++sure_wins[r * classes + side] == classes - 1) winners[r] = side;
      }
    }
  }

 private:
  /// One number for each row in hand.
  using Lanes = std::array<Floats, kVectors>;

  struct Sums {
    Lanes sum{};
    /// Σ |term|
    Lanes size{};
    /// What underflow may have added.
    double floor = 0;
  };

  /// Stores the scaled features and then −h, and returns h.
  template <class Store>
  double convert(Row row, Store store) const {
    double half_norm = 0;
    for (std::size_t k = 0; k < cols_; ++k) {
      const double value = (row.values[k] - centre_[k]) * scale_;
      store(k, static_cast<float>(value));
      half_norm += value * value / 2;
    }
    store(cols_, static_cast<float>(-half_norm));
    return half_norm;
  }

  /// The kernel values of two support vectors.
  void compute_two(std::size_t s) {
    const float* const first = &support_[s * (cols_ + 1)];
    const float* const second = first + cols_ + 1;
    const Lanes* const panel = panel_.data();
    std::array<Lanes, 2> t;
    for (Index v = 0; v < kVectors; ++v) {
      t[0][v] = panel[cols_][v] + first[cols_];
      t[1][v] = panel[cols_][v] + second[cols_];
    }
    for (std::size_t k = 0; k < cols_; ++k) {
      for (Index v = 0; v < kVectors; ++v) {
        t[0][v] += panel[k][v] * first[k];
        t[1][v] += panel[k][v] * second[k];
      }
    }
    for (Index v = 0; v < kVectors; ++v) {
      values_[s][v] = power_of_two(t[0][v]);
      values_[s + 1][v] = power_of_two(t[1][v]);
    }
  }

  [[nodiscard]] Sums sum_up(const PairFunction& pair) const {
    Sums sums;
    for (Index k = 0; k < length(pair.support); ++k) {
      const auto coefficient = static_cast<float>(pair.coefficients[k]);
      const Lanes& values = values_[pair.support[k]];
      for (Index v = 0; v < kVectors; ++v) {
        const Floats term = coefficient * values[v];
        sums.sum[v] += term;
        sums.size[v] += simd::abs(term);
      }
      sums.floor += std::abs(pair.coefficients[k]);
    }
    sums.floor = 0x1p-59 * sums.floor + 0x1p-120;
    return sums;
  }

  const Classifier& classifier_;
  std::size_t cols_;
  std::vector<double> centre_;
  double scale_;
  std::vector<Lanes> values_;
  std::vector<float> support_;
  std::vector<Lanes> panel_;
  double support_reach_ = 0;
};

}  // namespace

std::vector<Index> screen_winners(const Classifier& classifier, const Matrix& rows) {
  std::vector<Index> winners(rows.rows(), kUnsure);
  const Matrix& support = classifier.support_vectors;
  const bool are_dense = rows.is_dense() && support.is_dense() && rows.cols() == support.cols();
  if (classifier.formula.kind != KernelKind::rbf || !are_dense || support.rows() == 0) return winners;

  Screen screen(classifier);
  for (Index first = 0; first < rows.rows(); first += Screen::kRows) {
    screen.judge(rows, first, part<Index>(winners, first, Screen::kRows));
  }
  return winners;
}

}  // namespace softmargin
