#include "qp/dominant_columns.hpp"

#include <algorithm>
#include <cmath>

namespace softmargin::qp {

namespace {

std::vector<double> entries_at(Row row, RowList columns) {
  std::vector<double> entries(columns.size());
  for (Index k = 0; k < length(columns); ++k) entries[k] = row.at(columns[k]);
  return entries;
}

}  // namespace

/// The figures were found by measurement.
void DominantColumns::find(const Program& program) {
  const Matrix& rows = program.gram->rows();
  // The boxes shorten the steps as much as a column of this mean square would.
  double ordinary = program.linear_spread() / program.widest_box();
  if (rows.is_single() || square(program.largest_magnitude()) < 10 * ordinary) return;

  const double share = 1.0 / length(program.rows);
  std::vector<double> mean_squares(rows.cols());
  std::vector<double> mean_sizes(rows.cols());
  for (const Index r : program.rows) {
    const Row row = rows.row(r);
    for (Index k = 0; k < row.size(); ++k) {
      mean_squares[row.features[k]] += share * square(row.values[k]);
      mean_sizes[row.features[k]] += share * std::abs(row.values[k]);
    }
  }
  // Narrowed columns are full, so there must not be many more of them than a row has values.
  const double most = std::min({256.0, rows.cols() / 2.0, 32 + rows.mean_row_size()});
  // One is judged by its mean size, since a few outliers shorten only the steps of their own rows.
  Index place = rows.cols();
  for (const Index column : sorted_by(indices_below(rows.cols()), mean_squares)) {
    if (place-- > most) {
      ordinary += mean_squares[column];
    } else if (ordinary > 0 && square(mean_sizes[column]) > 0.05 * ordinary) {
      narrowed_columns_.push_back(rows.cols() + count());
      columns_.push_back(column);
    }
  }
  if (count() == 0) return;
  width_ = std::sqrt(0.03 * ordinary);
  products_ = OuterProducts(count() + 1);
  for (const Index r : program.rows)
    products_.add(products_.head(entries_at(rows.row(r), columns_), count()), count(), 0, share);
  for (Index k = 0; k < count(); ++k) products_.factorise_row(k, 1 / square(width_));
}

Matrix DominantColumns::narrow(const Matrix& rows) const {
  std::vector<double> factors(rows.cols(), 1);
  for (const Index column : columns_) factors[column] = 0;
  SparseBuilder builder(rows.values().size() + static_cast<std::size_t>(rows.rows()) * count());
  for (Index r = 0; r < rows.rows(); ++r) {
    const Row row = rows.row(r);
    for (Index k = 0; k < row.size(); ++k) builder.add(row.features[k], factors[row.features[k]] * row.values[k]);
    std::vector<double> z = entries_at(row, columns_);
    products_.solve_lower(z);
    builder.add_row({narrowed_columns_, z});
  }
  return in_best_layout(std::move(builder).build(rows.cols() + count()));
}

std::vector<double> DominantColumns::sums_for(std::span<const double> weights) const {
  std::vector<double> sums(count());
  for (Index k = 0; k < count(); ++k) sums[k] = weights[narrowed_columns_[k]];
  products_.solve_upper(sums);
  products_.solve_lower(sums);
  return sums;
}

/// With z for a row's entries in these columns and in the constraints, a variable moves by its room × z·v, where
/// (Σ room × z zᵀ) v is the shortfall. That matrix may be singular, so it gets a trace of I. A second pass mends what
/// this and the bounds have left.
void DominantColumns::meet_sums(Program& narrowed, std::span<const double> weights) const {
  const Index size = count() + length(narrowed.totals);
  const double weight = 1e9 / narrowed.gradient_scale();
  for (int pass = 0; pass < 2; ++pass) {
    OuterProducts products(size);
    std::vector<double> z;
    const auto load = [&](Index n) {
      z = entries_at(narrowed.gram->rows().row(narrowed.row_of(n)), narrowed_columns_);
      z.resize(size);
      z[count() + narrowed.variables[n].constraint] = width_;
      return weight * std::min(narrowed.variables[n].room(+1), narrowed.variables[n].room(-1));
    };
    const std::vector<Index> free = narrowed.free_variables();
    for (const Index n : free) {
      const double room = load(n);
      products.add(products.head(z, size - 1), size - 1, z.back(), room);
    }

    const std::vector<double> w = narrowed.weight_vector();
    std::vector<double> v = sums_for(weights);
    v.resize(size);
    for (Index k = 0; k < size; ++k) {
      products.factorise_row(k, 1);
      v[k] -= k < count() ? w[narrowed_columns_[k]] : width_ * narrowed.excess(k - count());
    }
    products.solve_lower(v);
    products.solve_upper(v);
    for (const Index n : free) {
      const double room = load(n);
      narrowed.variables[n].move(room * products.head(z, size).dot(v));
    }
  }
}

}  // namespace softmargin::qp
