#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include "data/column_summary.hpp"
#include "data/used_columns.hpp"
#include "support.hpp"

namespace softmargin::test {

TEST_CASE("The layout follows the values, not the form that they came in") {
  const Matrix thin = in_best_layout(dense({{0, 0, 3, 0, 0}, {1, 0, 0, 0, 2}}));
  REQUIRE(!thin.is_dense());
  CHECK(thin.row(1).at(4) == 2);
  CHECK(thin.row(1).at(2) == 0);
  CHECK(squared_distance(thin.row(0), thin.row(1)) == 14);
  CHECK(in_best_layout(Matrix::sparse(5, {1, 2, 3, 4}, {0, 1, 2, 4}, {0, 4})).is_dense());
}

TEST_CASE("A builder drops zeros, and takes more entries than it expected") {
  constexpr Index kCols = 1000;
  SparseBuilder builder(1);
  for (Index feature = 0; feature < kCols; ++feature) builder.add(feature, feature % 2);
  builder.end_row();
  builder.add_row(dense({{7, 0, 8}}).row(0), std::vector<Index>{2, 3, 5});
  const Matrix matrix = std::move(builder).build(kCols);
  CHECK(length(matrix.values()) == kCols / 2 + 2);
  CHECK(matrix.row(0).squared_norm() == kCols * 0.5);
  CHECK(matrix.row(0).at(kCols - 1) == 1);
  CHECK(matrix.row(1) == dense({{0, 0, 7, 0, 0, 8}}).row(0));
}

TEST_CASE("A summary counts absent zeros and weights") {
  const Matrix matrix = Matrix::sparse(1, {4, 100}, {0, 0}, {0, 1, 1, 2});
  const ColumnSummary column = summarise_columns(matrix, std::vector<double>{1, 3, 0}).front();
  CHECK(column.lowest == 0);
  CHECK(column.highest == 4);
  CHECK(column.mean == 1);
  CHECK(column.deviation == Catch::Approx(std::sqrt(3.0)));
}

TEST_CASE("A deviation survives a large offset and a large size") {
  const auto columns = summarise_columns(dense({{1e13 - 1, -1e200}, {1e13 + 1, 1e200}}), std::vector<double>{1, 1});
  CHECK(columns[0].deviation == 1);
  CHECK(columns[1].deviation == 1e200);
}

TEST_CASE("A column that varies only by rounding is constant") {
  CHECK(summarise_columns(dense({{0.3}, {0.1 + 0.2}}), std::vector<double>{1, 1}).front().range() == 0);
}

TEST_CASE("Rows of any size are given length 1") {
  const Matrix mapped = FeatureMap{{}, {}, true}.apply(dense({{3e200, -4e200}, {0, 0}, {0, 1e-200}}));
  CHECK(std::ranges::equal(mapped.values(), std::vector<double>{0.6, -0.8, 0, 0, 0, 1}));
}

TEST_CASE("A map fills in only the columns that it shifts") {
  const FeatureMap map{{0, 1, 0, 0, 0, 0}, {2, 3, 1, 1, 1, 1}};
  const Matrix mapped = map.apply(Matrix::sparse(8, {5, 7}, {0, 7}, {0, 2}));
  CHECK(std::ranges::equal(mapped.row(0).features, std::vector<Index>{0, 1, 7}));
  CHECK(std::ranges::equal(mapped.row(0).values, std::vector<double>{10, -3, 7}));
}

TEST_CASE("Empty columns are dropped, and can be put back") {
  Matrix matrix = dense({{0, 1, 0, 0}, {0, 2, 0, 3}});
  const UsedColumns used(matrix, true);
  REQUIRE(matrix.cols() == 2);
  CHECK(matrix.row(1).at(1) == 3);
  CHECK(used.scatter(std::vector<double>{7, 8}, -1) == std::vector<double>{-1, 7, -1, 8});
}

TEST_CASE("Equal rows are found whatever the sign of their zeros, and a list keeps the first of each") {
  const Matrix matrix = dense({{1, 2}, {2, 1}, {0.0, 3}, {1, 2}, {-0.0, 3}, {3, 0}, {1, std::nextafter(2.0, 3.0)}});
  CHECK(first_equal_rows(matrix, indices_below(7)) == std::vector<Index>{0, 1, 2, 0, 2, 5, 6});
  CHECK(first_equal_rows(matrix, std::vector<Index>{5, 3, 0}) == std::vector<Index>{0, 1, 1});

  EqualRows equal(matrix);
  CHECK(equal.any());
  CHECK(!EqualRows(dense({{1, 2}, {2, 1}})).any());
  CHECK(equal.distinct(indices_below(5)).rows == std::vector<Index>{0, 1, 2});
  const DistinctRows again = equal.distinct(std::vector<Index>{4, 3, 2, 6, 0});
  CHECK(again.rows == std::vector<Index>{4, 3, 6});
  CHECK(again.places == std::vector<Index>{0, 1, 0, 2, 1});
}

}  // namespace softmargin::test
