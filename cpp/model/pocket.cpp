#include "model/pocket.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "data/column_summary.hpp"

namespace softmargin {

namespace {

double pass_cost(const Matrix& rows) { return rows.rows() * (10.0 + rows.cols()); }

/// Writes the rows that `line` gets wrong at the start of `wrong`, and counts them.
Index find_mistakes(const TrainingSet& set, const PocketFit& line, std::span<Index> wrong) {
  Index count = 0;
  for (Index r = 0; r < length(wrong); ++r) {
    wrong[count] = r;
    count += (set.rows.row(r).dot(line.w) + line.bias > 0) != (set.class_of[r] == 1);
  }
  return count;
}

/// The update (w, bias) += y (z, 1) for the standardised row z, put in terms of the rows as they are.
void learn_from(Row row, double y, std::span<const ColumnSummary> columns, PocketFit& line) {
  line.bias += y;
  for (Index c = 0; c < length(columns); ++c) {
    const ColumnSummary& column = columns[c];
    if (column.deviation == 0) continue;
    const double step = y * (row.at(c) - column.mean) / column.deviation / column.deviation;
    line.w[c] += step;
    line.bias -= step * column.mean;
  }
}

}  // namespace

Index pocket_allowance(const Matrix& rows) {
  return static_cast<Index>(std::clamp(3e8 / pass_cost(rows), 20.0, 2000.0));
}

Task<PocketFit> fit_pocket(const TrainingSet& set, std::uint32_t seed, Budget& budget) {
  const std::vector<ColumnSummary> columns = summarise_columns(set.rows, set.sample_weights);
  Random random(seed);
  // Zero weights are no line, so all rows count as their mistakes.
  std::vector<Index> wrong = first_numbers(set.rows.rows());
  PocketFit line{std::vector<double>(columns.size()), 0, length(wrong)};
  PocketFit best = line;
  while (line.mistakes > 0 && line.updates < pocket_allowance(set.rows)) {
    const Index row = wrong[random.next() % line.mistakes];
    learn_from(set.rows.row(row), set.class_of[row] == 1 ? 1 : -1, columns, line);
    line.mistakes = find_mistakes(set, line, wrong);
    if (line.mistakes < best.mistakes) best = line;
    best.updates = ++line.updates;
    co_await budget.spend(pass_cost(set.rows));
  }
  co_return best;
}

}  // namespace softmargin
