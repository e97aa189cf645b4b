// A column that rivals all the ordinary ones together, as a price does beside one-hot categories, shortens every step
// of coordinate ascent. So the ascent works on rows in which such columns are narrowed, with a proximal term as in
// `proximal.hpp`. They may be nearly collinear, so they are narrowed together: a row's entries z in them become L⁻¹z,
// where LLᵀ = I + (the mean of z zᵀ) / width². Weights u of the new columns stand for the true weights L⁻ᵀu.
#pragma once

#include <span>
#include <vector>

#include "qp/outer_products.hpp"
#include "qp/program.hpp"

namespace softmargin::qp {

class DominantColumns {
 public:
  /// The program's kernel is linear.
  void find(const Program& program);

  [[nodiscard]] Index count() const { return length(columns_); }

  /// The rows with zeros in these columns, and with the narrowed ones after their last.
  [[nodiscard]] Matrix narrow(const Matrix& rows) const;

  /// L⁻¹L⁻ᵀu, where u is the part of the weights that belongs to the narrowed columns. If their Σ β x is this, the true
  /// rows give the same gradients.
  [[nodiscard]] std::vector<double> sums_for(std::span<const double> weights) const;

  /// Moves the free variables by the least that meets those sums and the constraints. The narrowed rows hide an error
  /// in them, which the true rows would magnify.
  void meet_sums(Program& narrowed, std::span<const double> weights) const;

 private:
  std::vector<Index> columns_;
  std::vector<Index> narrowed_columns_;
  /// The root mean square of a narrowed column.
  double width_ = 0;
  OuterProducts products_{0};
};

}  // namespace softmargin::qp
