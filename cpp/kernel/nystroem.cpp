#include "kernel/nystroem.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

namespace softmargin {

namespace {

constexpr Index kLanes = ForwardSubstitution::kLanes;
constexpr double kFeatureCost = 0.08;

}  // namespace

void Nystroem::solve(ForwardSubstitution& coordinates, Index line, Index first) const {
  coordinates.solve(line, length(landmarks_), [&](Index j) { return factor_[j].data(); }, first);
}

/// Cholesky's method with pivoting: the next landmark is the candidate at the widest angle to the span so far.
Job<> Nystroem::choose_landmarks(KernelMatrix& kernel, RowList candidates, Budget& budget) {
  constexpr double kLeastSquaredSine = 1e-10;
  const Index count = length(candidates);
  ForwardSubstitution coordinates(count, count);
  std::vector<double> squared_norms(count);
  std::vector<double> squared_sines(count);
  for (Index c = 0; c < count; ++c) {
    kernel.columns(candidates.subspan(c, 1), candidates.subspan(c, 1), std::array{&squared_norms[c]});
    squared_sines[c] = squared_norms[c] > 0 ? 1 : 0;
  }
  for (Index j = 0; j < count && (j == 0 || !budget.stopped()); ++j) {
    const auto pivot = static_cast<Index>(std::ranges::max_element(squared_sines) - squared_sines.begin());
    if (!(squared_sines[pivot] > kLeastSquaredSine)) break;
    landmarks_.push_back(candidates[pivot]);
    std::vector<double> row(j + 1, std::sqrt(squared_sines[pivot] * squared_norms[pivot]));
    for (Index i = 0; i < j; ++i) row[i] = coordinates.lines[i][pivot];
    factor_.push_back(std::move(row));

    kernel.columns(candidates, candidates.subspan(pivot, 1), {&coordinates.lines[j], 1});
    for (Index first = 0; first < count; first += kLanes) solve(coordinates, j, first);
    for (Index c = 0; c < count; ++c) {
      if (squared_sines[c] > 0) squared_sines[c] -= square(coordinates.lines[j][c]) / squared_norms[c];
    }
    co_await budget.spend(count * (KernelMatrix::kBatch * kernel.value_cost() + 4 * kFeatureCost * j));
  }
}

Job<Matrix> Nystroem::features(KernelMatrix& kernel, Index rows, Budget& budget) {
  constexpr Index kTogether = 9 * kLanes;
  Index rank = length(landmarks_);
  auto values = std::make_unique_for_overwrite<float[]>(static_cast<std::size_t>(rows) * std::max(rank, 1));
  if (rank == 0) {
    std::fill_n(values.get(), rows, 0);
    co_return Matrix::singles(rows, 1, std::move(values));  // A matrix needs a column.
  }
  const std::vector<Index> all = indices_below(rows);
  ForwardSubstitution coordinates(rank, kTogether);
  for (Index first = 0; first < rows; first += kTogether) {
    if (budget.stopped() && rank > 1) {
      landmarks_.resize(rank = 1);
      first = 0;
    }
    const RowList some = slice<const Index>(all, first, kTogether);
    kernel.columns(some, landmarks_, coordinates.lines);
    for (Index lane = 0; lane < length(some); lane += kLanes) {
      solve(coordinates, 0, lane);
      for (Index t = lane; t < std::min(lane + kLanes, length(some)); ++t)
        coordinates.read(t, rank, &values[static_cast<std::size_t>(some[t]) * rank]);
      co_await budget.spend(kLanes * rank * (2 + kernel.value_cost() + kFeatureCost * rank / 2));
    }
  }
  co_return Matrix::singles(rows, rank, std::move(values));
}

std::vector<double> Nystroem::coefficients(std::vector<double> w) const {
  for (Index j = length(landmarks_) - 1; j >= 0; --j) {
    w[j] /= factor_[j][j];
    for (Index i = 0; i < j; ++i) w[i] -= w[j] * factor_[j][i];
  }
  return w;
}

}  // namespace softmargin
