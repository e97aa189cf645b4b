#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "kernel/column_cache.hpp"
#include "kernel/gaussian.hpp"
#include "support.hpp"

namespace softmargin::test {

TEST_CASE("The vector exponential agrees with the library's") {
  const Gaussian gaussian(1);
  double worst = 0;
  for (int step = 0; step < 20000; ++step) {
    const double distance = step * 0.003701;
    worst = std::max(worst, std::abs(gaussian(simd::splat(distance))[0] - std::exp(-distance)));
  }
  CHECK(worst <= 2 * kEpsilon);
  CHECK(gaussian(simd::splat(0))[0] == 1);
  CHECK(gaussian(simd::splat(1e300))[0] == 0);
}

TEST_CASE("Every way to compute a kernel agrees with its definition") {
  struct Shape {
    Index cols;
    double fill;
    bool only_ones;
    double offset;
  };
  const Shape shape = GENERATE(Shape{3, 1, false, 0}, Shape{21, 1, false, 0}, Shape{21, 1, false, 1e6},
                               Shape{60, 0.2, false, 0}, Shape{60, 0.2, false, 1e6}, Shape{60, 0.2, true, 0});
  const KernelKind kind = GENERATE(KernelKind::linear, KernelKind::poly, KernelKind::rbf, KernelKind::sigmoid);
  const Formula formula{kind, 0.1, 3, 0.5};
  CAPTURE(shape.cols, shape.only_ones, shape.offset, kind);

  constexpr Index kRows = 71;
  Random random(1);
  Table table = random_table(random, kRows, shape.cols, shape.fill, shape.only_ones);
  for (auto& row : table) row[0] += shape.offset;
  const Matrix matrix = in_best_layout(dense(table));
  const auto kernel = make_kernel_matrix(formula, matrix, matrix);
  const std::vector<Index> rows = first_numbers(kRows);

  Table values(kRows, std::vector<double>(kRows));
  std::vector<double*> columns(kRows);
  std::ranges::transform(values, columns.begin(), [](auto& column) { return column.data(); });
  kernel->columns(rows, rows, columns);
  const std::vector<double> coefficients = random_table(random, 1, kRows).front();
  std::vector<double> sums(kRows);
  Budget budget;
  budget.finish(kernel->accumulate(rows, {rows, coefficients}, sums, budget));

  for (const Index t : rows) {
    const double rounding = 1e-14 * square(formula.magnitude(matrix.row(t)) + 1);
    double sum = 0;
    double worst = 0;
    bool is_symmetric = true;
    for (const Index s : rows) {
      sum += coefficients[s] * plain_kernel(formula, table[t], table[s]);
      worst = std::max(worst, std::abs(values[s][t] - plain_kernel(formula, table[t], table[s])));
      is_symmetric = is_symmetric && values[s][t] == values[t][s];
    }
    REQUIRE(is_symmetric);
    REQUIRE(worst <= rounding);
    REQUIRE(std::abs(sums[t] - sum) <= kRows * rounding);
  }
}

TEST_CASE("The cache stays within its capacity, and drops the column that has gone longest unused") {
  constexpr Index kLength = 100;
  constexpr double kCapacity = 20.5 * kLength * sizeof(double);
  ColumnCache cache(30, kCapacity);
  for (Index slot = 0; slot < 20; ++slot) *cache.insert(slot, kLength) = slot;
  REQUIRE(cache.find(0) != nullptr);
  cache.insert(20, kLength);
  CHECK(cache.bytes() <= kCapacity);
  CHECK(cache.find(1) == nullptr);
  CHECK(cache.find(0) != nullptr);
  CHECK(*cache.find(2) == 2);
}

}  // namespace softmargin::test
