#pragma once

#include <vector>

#include "base/precise_sum.hpp"
#include "kernel/gram.hpp"

namespace softmargin::qp {

/// The expansion by which some changes of β change Kβ, with one term for each row. The terms come in an order that
/// keeps Σ coefficient near 0. The partial sums of the expansion then stay small, and so does their rounding.
class ChangeExpansion {
 public:
  explicit ChangeExpansion(const Gram& gram) : is_precise_(gram.sums_precisely()) {}

  /// The changes of one row must follow one another.
  void add(Index row, double before, double after) {
    if (before == after) return;
    if (row != row_) end_row();
    row_ = row;
    change_.add(after);
    change_.add(-before);
  }

  /// It refers to this object, and may be asked for once.
  [[nodiscard]] Expansion expansion() {
    end_row();
    rows_.resize(positive_.size() + negative_.size());
    coefficients_.resize(rows_.size());
    double total = 0;
    for (Index k = 0; k < length(rows_); ++k) {
      std::vector<Term>& side = negative_.empty() || (total <= 0 && !positive_.empty()) ? positive_ : negative_;
      rows_[k] = side.back().row;
      coefficients_[k] = side.back().coefficient;
      total += side.back().coefficient;
      side.pop_back();
    }
    return {rows_, coefficients_};
  }

 private:
  struct Term {
    Index row;
    double coefficient;
  };

  /// Where the sum is precise, what the coefficient lost to rounding is a second term.
  void end_row() {
    for (int term = 0; term < (is_precise_ ? 2 : 1); ++term) {
      const double coefficient = change_.value();
      if (coefficient != 0) (coefficient > 0 ? positive_ : negative_).push_back({row_, coefficient});
      change_.add(-coefficient);
    }
    change_ = {};
  }

  bool is_precise_;
  Index row_ = -1;
  PreciseSum change_;
  std::vector<Term> positive_;
  std::vector<Term> negative_;
  std::vector<Index> rows_;
  std::vector<double> coefficients_;
};

}  // namespace softmargin::qp
