#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "kernel/binary_kernel.hpp"
#include "kernel/column_cache.hpp"
#include "kernel/decay.hpp"
#include "kernel/exact_rank.hpp"
#include "kernel/gram.hpp"
#include "kernel/products.hpp"
#include "support.hpp"

namespace softmargin::test {

TEST_CASE("The vector exponential agrees with the library's") {
  const Decay decay(1);
  double worst = 0;
  for (int step = 0; step < 20000; ++step) {
    const double distance = step * 0.003701;
    worst = std::max(worst, std::abs(decay(simd::splat(distance))[0] - std::exp(-distance)));
  }
  CHECK(worst <= 2 * kEpsilon);
  CHECK(decay(simd::splat(0.0))[0] == 1);
  CHECK(decay(simd::splat(1e300))[0] == 0);
}

TEST_CASE("The sigmoid is tanh to a few ulps of its own size, however small or large the argument") {
  const KernelPointer kernel = make_kernel({.name = "sigmoid", .gamma = 1, .coef0 = 0});
  std::vector<double> arguments{0, 1e-290, -1e300, kInfinity};
  for (int step = -40000; step < 4000; ++step) arguments.push_back(std::exp(step * 1e-3) * (step % 2 == 0 ? 1 : -1));
  std::vector<double> values(arguments.size());
  kernel->apply(arguments, values.data());
  for (Index k = 0; k < length(values); ++k) {
    const double expected = std::tanh(arguments[k]);
    if (!(std::abs(values[k] - expected) <= 5 * kEpsilon * std::abs(expected))) FAIL("It errs at " << arguments[k]);
  }
  kernel->apply(std::array{std::nan("")}, values.data());
  CHECK(std::isnan(values.front()));
}

TEST_CASE("Every way to compute a kernel agrees with its definition") {
  struct Shape {
    Index cols;
    double fill;
    bool only_ones;
    double offset;
    double unit = 1;
  };
  const Shape shape = GENERATE(Shape{3, 1, false, 0}, Shape{21, 1, false, 0}, Shape{21, 1, false, 1e6},
                               Shape{60, 0.2, false, 0}, Shape{60, 0.2, false, 1e6}, Shape{60, 0.2, true, 0},
                               Shape{60, 0.2, true, 0, -0.3}, Shape{1100, 0.01, true, 0});
  const KernelParameters parameters{GENERATE("linear", "poly", "rbf", "exponential", "sigmoid"), 0.1, 3, 0.5};
  const KernelPointer function = make_kernel(parameters);
  CAPTURE(shape.cols, shape.only_ones, shape.offset, shape.unit, parameters.name);

  constexpr Index kRows = 101;
  Random random(1);
  Table table = random_table(random, kRows, shape.cols, shape.fill, shape.only_ones);
  // The expansion of a distance cancels most between rows that are nearly equal.
  table[1] = table[0];
  table[1][1] += shape.only_ones ? 0 : 1e-9;
  for (auto& row : table) {
    for (double& value : row) value *= shape.unit;
    row[0] += shape.offset;
  }
  const Matrix matrix = in_best_layout(dense(table));
  const auto kernel = make_kernel_matrix(*function, matrix, matrix);
  const std::vector<Index> rows = indices_below(kRows);

  Table values(kRows, std::vector<double>(kRows));
  std::vector<double*> columns(kRows);
  std::ranges::transform(values, columns.begin(), [](auto& column) { return column.data(); });
  kernel->columns(rows, rows, columns);
  const std::vector<double> coefficients = random_table(random, 1, kRows).front();
  std::vector<double> sums(kRows);
  Budget budget;
  budget.finish(kernel->accumulate(rows, {rows, coefficients}, sums, budget));

  for (const Index t : rows) {
    const double rounding = 1e-14 * square(function->magnitude(matrix.row(t)) + 1);
    double sum = 0;
    double worst = 0;
    bool is_symmetric = true;
    for (const Index s : rows) {
      sum += coefficients[s] * plain_kernel(parameters, table[t], table[s]);
      worst = std::max(worst, std::abs(values[s][t] - plain_kernel(parameters, table[t], table[s])));
      is_symmetric = is_symmetric && values[s][t] == values[t][s];
    }
    REQUIRE(is_symmetric);
    REQUIRE(worst <= rounding);
    REQUIRE(std::abs(sums[t] - sum) <= kRows * rounding);
  }
}

TEST_CASE("Rows are counted only where the targets and the sources have one value besides 0") {
  const KernelPointer kernel = make_kernel({});
  const auto rows_of = [](double first, double second) {
    return in_best_layout(dense({{first, 0, 0, 0, 0, 0}, {0, 0, second, 0, 0, 0}}));
  };
  const Matrix halves = rows_of(0.5, 0.5);
  CHECK(make_binary_kernel(*kernel, halves, halves) != nullptr);
  for (const Matrix& other : {rows_of(1, 1), rows_of(0.5, 1), rows_of(0.5, -0.5)}) {
    CHECK(make_binary_kernel(*kernel, halves, other) == nullptr);
    CHECK(make_binary_kernel(*kernel, other, halves) == nullptr);
  }
}

TEST_CASE("Products of small whole numbers are exact, and other numbers are not taken for them") {
  const Index cols = GENERATE(9, 12, 47);
  const double fill = GENERATE(1.0, 0.2);
  CAPTURE(cols, fill);
  Random random(5);
  Table table = random_table(random, 40, cols, fill);
  for (auto& row : table) std::ranges::transform(row, row.begin(), [](double x) { return std::round(4000 * x); });
  // These have the largest products of either sign, and the last value of a pack at its extremes.
  table[0] = table[1] = table[2] = std::vector<double>(cols);
  table[0][3] = 32767;
  table[1][3] = -32767;
  const Matrix targets = in_best_layout(dense(table));
  Table wider = table;
  for (auto& row : wider) row.resize(cols + 5, 1);
  const Matrix sources = dense(wider);

  const auto products = whole_number_dots(targets, GENERATE(true, false) ? targets : sources);
  REQUIRE(products != nullptr);
  const std::vector<Index> rows = indices_below(40);
  std::vector<double> tile(rows.size() * KernelMatrix::kBatch);
  products->load(RowList(rows).first(KernelMatrix::kBatch));
  products->fill(rows, tile.data());
  for (Index at = 0; at < length(tile); ++at) {
    const std::vector<double>& x = table[at / KernelMatrix::kBatch];
    REQUIRE(tile[at] == std::inner_product(x.begin(), x.end(), table[at % KernelMatrix::kBatch].begin(), 0.0));
  }

  for (const double misfit : {0.5, 32768.0, -32768.0, 1e300}) {
    table[2][0] = misfit;
    const Matrix other = dense(table);
    CHECK(whole_number_dots(targets, other) == nullptr);
    CHECK(whole_number_dots(other, sources) == nullptr);
  }
}

TEST_CASE("An expansion over the leading rows, which uses symmetry, is the same as over a copy of them") {
  Random random(3);
  const Matrix matrix = dense(random_table(random, 1100, 2));
  const KernelPointer function = make_kernel({});
  const auto kernel = make_kernel_matrix(*function, matrix, matrix);
  const std::vector<Index> rows = indices_below(matrix.rows());
  const std::vector<Index> copy = indices_below(GENERATE(5, 16, 70, 1061));
  const std::vector<double> coefficients = random_table(random, 1, length(copy)).front();
  std::vector<double> mirrored(rows.size());
  std::vector<double> plain(rows.size());
  Budget budget;
  budget.finish(kernel->accumulate(rows, {RowList(rows).first(copy.size()), coefficients}, mirrored, budget));
  budget.finish(kernel->accumulate(rows, {copy, coefficients}, plain, budget));
  for (const Index row : rows) REQUIRE(std::abs(mirrored[row] - plain[row]) < 1e-12);
}

TEST_CASE("An expansion over rows that repeat is their plain sum, in either precision") {
  constexpr Index kDistinct = 9;
  Random random(6);
  const Table distinct = random_table(random, kDistinct, 3);
  Table table(200);
  for (auto& row : table) row = distinct[random.next() % kDistinct];
  const Matrix matrix = dense(table);
  const std::vector<Index> rows = indices_below(matrix.rows());
  const std::vector<Index> last_rows(rows.end() - 70, rows.end());
  const RowList sources = GENERATE(true, false) ? RowList(rows).first(70) : RowList(last_rows);
  const std::vector<double> coefficients = random_table(random, 1, 70).front();

  const KernelParameters gaussian{.gamma = 0.5};
  Gram gram(make_kernel(gaussian), matrix, {});
  const auto check = [&](Precision precision, double tolerance) {
    const CacheGroup group{.rows = rows};
    std::vector<double> sums(rows.size(), 1);
    Budget budget;
    budget.finish(gram.accumulate({&group, 1}, {sources, coefficients}, sums, budget, precision));
    for (const Index t : rows) {
      double sum = 1;
      for (Index s = 0; s < 70; ++s) sum += coefficients[s] * plain_kernel(gaussian, table[t], table[sources[s]]);
      REQUIRE(std::abs(sums[t] - sum) < tolerance);
    }
  };
  check(Precision::full, 1e-13);
  check(Precision::single, 1e-4);
}

TEST_CASE("The Gaussian in single precision is within its error bounds") {
  const Index cols = GENERATE(1, 7, 40);
  const KernelParameters parameters{.gamma = GENERATE(1e-6, 0.3, 3.0, 500.0)};
  CAPTURE(cols, parameters.gamma);
  Random random(4);
  Table table = random_table(random, 60, cols, 0.8);
  table[1] = table[0];
  for (auto& row : table) row[0] += 1e6;
  const SingleRows rows(*make_kernel(parameters), in_best_layout(dense(table)));
  const Panels panels(rows, indices_below(60));
  std::vector<float> whole(panels.padded_size());
  std::vector<float> less_one(panels.padded_size());
  for (Index s = 0; s < 60; ++s) {
    panels.column(s, 0, whole.data());
    panels.column(s, 1, less_one.data());
    for (Index t = 0; t < 60; ++t) {
      const double truth = plain_kernel(parameters, table[t], table[s]);
      const double relative = rows.relative_error(rows.half_norm(s) + rows.half_norm(t));
      REQUIRE(less_one[t] < 0);
      REQUIRE(std::abs(less_one[t] + 1.0 - truth) <= rows.error_at(t));
      REQUIRE(std::abs(whole[t] - truth) <= relative * truth + 0x1p-59);
    }
  }
}

TEST_CASE("A polynomial in single precision errs by a few roundoffs for each feature and factor") {
  const Index cols = GENERATE(1, 7, 40);
  const KernelParameters parameters{"poly", GENERATE(0.01, 2.0), GENERATE(1, 2, 5), GENERATE(0.0, 1.5)};
  CAPTURE(cols, parameters.gamma, parameters.degree, parameters.coef0);
  Random random(4);
  const Table table = random_table(random, 30, cols, 0.8);
  const Matrix matrix = in_best_layout(dense(table));
  const KernelPointer kernel = make_kernel(parameters);
  const SingleRows rows(*kernel, matrix);
  const Panels panels(rows, indices_below(30));
  std::vector<float> values(panels.padded_size());
  for (Index s = 0; s < 30; ++s) {
    panels.column(s, 0, values.data());
    for (Index t = 0; t < 30; ++t) {
      const double size = kernel->magnitude(matrix.row(s)) * kernel->magnitude(matrix.row(t));
      REQUIRE(std::abs(values[t] - plain_kernel(parameters, table[t], table[s])) <=
              kSingleRoundoff * parameters.degree * (cols + 6) * size);
    }
  }
}

TEST_CASE("The cache stays within its capacity, and drops the column that has gone longest unused") {
  constexpr std::size_t kBytes = 800;
  constexpr double kCapacity = 20.5 * kBytes;
  ColumnCache cache(30, kCapacity);
  for (Index slot = 0; slot < 20; ++slot) *static_cast<Index*>(cache.insert(slot, kBytes)) = slot;
  REQUIRE(cache.find(0) != nullptr);
  cache.insert(20, kBytes);
  CHECK(cache.bytes() <= kCapacity);
  CHECK(cache.find(1) == nullptr);
  CHECK(cache.find(0) != nullptr);
  CHECK(*static_cast<const Index*>(cache.find(2)) == 2);
}

TEST_CASE("A block has the same bits from the cache as afresh, also where a row repeats") {
  Random random(2);
  const Matrix matrix = dense(random_table(random, 30, 40));
  const std::vector<Index> rows = indices_below(30);
  Gram gram(make_kernel({.gamma = 0.05}), matrix, {});
  const CacheGroup group = gram.cache().add_group(rows);
  const std::vector<Index> positions{2, 2, 7, 11, 11, 29};
  Budget budget;
  const auto block = [&] {
    std::vector<double> values(36);
    budget.finish(gram.block({&group, 1}, positions, values.data(), 6, budget));
    return values;
  };
  const std::vector<double> afresh = block();
  std::vector<double> sums(30);
  budget.finish(gram.accumulate({&group, 1}, {std::vector<Index>{2, 29}, std::vector<double>{1, 1}}, sums, budget));
  CHECK(block() == afresh);
  CHECK(afresh[1] == 1);
  CHECK(sums[7] == afresh[2] + afresh[32]);
}

TEST_CASE("The block of a whole class pair leaves the values within its classes in the cache, and has the same bits") {
  Random random(2);
  const Matrix matrix = dense(random_table(random, 30, 200));
  const std::vector<Index> rows = indices_below(30);
  Gram gram(make_kernel({.gamma = 0.01}), matrix, {});
  const std::array groups{gram.cache().add_group(RowList(rows).first(12)),
                          gram.cache().add_group(RowList(rows).last(18))};
  gram.cache().select_groups(groups[0], groups[1]);
  Budget budget;
  const auto block = [&](std::span<const CacheGroup> some) {
    std::vector<double> values(900);
    budget.finish(gram.block(some, rows, values.data(), 30, budget));
    return values;
  };
  CHECK(block(groups) == block(std::array{CacheGroup{.rows = rows}}));
  for (const Index row : rows) REQUIRE(gram.cache().peek(groups[row < 12 ? 0 : 1].id, row, Precision::full) != nullptr);
}

TEST_CASE("The dimension of a polynomial kernel counts its monomials") {
  CHECK(make_kernel({.name = "linear"})->dimension(5) == 5);
  CHECK(make_kernel({.name = "poly", .degree = 2})->dimension(3) == 6);
  CHECK(make_kernel({.name = "poly", .degree = 2, .coef0 = 1})->dimension(2) == 5);
  CHECK(make_kernel({.name = "rbf"})->dimension(1) == kInfinity);
}

TEST_CASE("Exact dependence sees the last bit") {
  const auto dependent = [](double last) {
    Budget budget;
    const Matrix rows = dense({{0.1, -0.3}, {0.2, -0.6}, {0.4, last}});
    return budget.finish(are_dependent(*make_kernel({.name = "linear"}), rows, indices_below(3), budget));
  };
  CHECK(dependent(4 * -0.3));
  CHECK(!dependent(std::nextafter(4 * -0.3, 0.0)));
}

}  // namespace softmargin::test
