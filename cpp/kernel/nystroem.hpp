// The Nyström method (Williams and Seeger, 2001) projects feature space onto the span of a few rows, the landmarks.
// Let L Lᵀ be their kernel matrix, and k(x) their kernel values at x. The projection of x then has the coordinates
// z = L⁻¹ k(x), so a linear model w·z is the kernel expansion over the landmarks whose coefficients are L⁻ᵀ w.
#pragma once

#include <span>
#include <vector>

#include "base/substitution.hpp"
#include "kernel/kernel_matrix.hpp"

namespace softmargin {

class Nystroem {
 public:
  /// Takes the candidates as landmarks, less those that lie in the span of the others.
  Job<> choose_landmarks(KernelMatrix& kernel, RowList candidates, Budget& budget);

  /// z for each of the first `rows` rows, in single precision. Once the budget is stopped, only one landmark is kept.
  /// It is solved for in double, since L⁻¹ would magnify the rounding of singles, and the model would part from w·z.
  Job<Matrix> features(KernelMatrix& kernel, Index rows, Budget& budget);

  /// In the order of the features.
  [[nodiscard]] const std::vector<Index>& landmarks() const { return landmarks_; }

  /// One for each landmark.
  [[nodiscard]] std::vector<double> coefficients(std::vector<double> w) const;

 private:
  /// The lines from this one on, for the lanes from `first` on.
  void solve(ForwardSubstitution& coordinates, Index line, Index first) const;

  std::vector<Index> landmarks_;
  /// The rows of L, each up to its diagonal.
  std::vector<std::vector<double>> factor_;
};

}  // namespace softmargin
