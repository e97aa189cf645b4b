#include "qp/tableau.hpp"

#include <algorithm>
#include <utility>

#include "qp/basis.hpp"

namespace softmargin::qp {

void Tableau::apply(Index first, Index count, Index index, std::vector<double>& column) const {
  std::vector<const double*> columns(count);
  std::vector<double> weights(count);
  for (Index k = 0; k < count; ++k) {
    const Sweep& sweep = sweeps_[first + k];
    columns[k] = sweep.u.data();
    weights[k] = -sweep.u[index] / sweep.pivot;
  }
  add_columns(columns, weights, column);
}

std::vector<double> Tableau::column(Index index) {
  std::vector<double> column = base_columns_[index];
  if (column.empty()) {
    const bool is_bias = index == program_.size();
    column.assign(size(), is_bias ? 1 : 0);
    column.back() = is_bias ? 0 : 1;
    if (!is_bias) {
      Budget unmetered;  // The caller pays by `cost`.
      const double coefficient = 1 / scale_;
      const Expansion alone{{&program_.rows[index], 1}, {&coefficient, 1}};
      unmetered.finish(program_.gram->accumulate(program_.groups, alone, column, unmetered));
    }
    apply(0, base_size_, index, column);
    if (has_base() && kept_bytes_ < program_.gram->cache_bytes() / 4) {
      base_columns_[index] = column;
      kept_bytes_ += 8.0 * size();
    }
  }
  apply(base_size_, length(sweeps_) - base_size_, index, column);
  return column;
}

void Tableau::sweep(Index index) {
  std::vector<double> u = column(index);
  // The changes of rank one are right but for the diagonal, where they leave 2 too much for an index that is swept.
  const double diagonal = u[index] - 2 * is_swept_[index];
  // A row that depends on the free ones has a pivot of 0, and so has a bias that no free row holds. With a slight one
  // in its place, the next line runs along the null direction.
  const double pivot = is_swept(index) || index == program_.size() ? std::min(diagonal, -Basis::kClearlyIndependent)
                                                                   : std::max(diagonal, Basis::kClearlyIndependent);
  u[index] = pivot + (is_swept(index) ? 1 : -1);
  is_swept_[index] ^= 1;
  sweeps_.push_back({index, pivot, std::move(u)});
}

double Tableau::cost() const {
  return program_.gram->accumulate_cost(false, size(), 1, Precision::full) + size() * (10 + 0.2 * length(sweeps_));
}

void Tableau::return_to_base() {
  for (; length(sweeps_) > base_size_; sweeps_.pop_back()) is_swept_[sweeps_.back().index] ^= 1;
}

}  // namespace softmargin::qp
