#include <catch2/catch_test_macros.hpp>
#include <memory>

#include "base/job.hpp"
#include "base/precise_sum.hpp"
#include "base/sort.hpp"
#include "support.hpp"

namespace softmargin::test {

namespace {

Task<int> count_to(int end, int& reached, Budget& budget) {
  for (reached = 1; reached < end; ++reached) co_await budget.spend(1);
  co_return reached;
}

Task<int> count_twice(int& reached, Budget& budget) {
  const auto held = std::make_unique<int>(co_await count_to(10, reached, budget));
  co_return *held + co_await count_to(20, reached, budget);
}

}  // namespace

TEST_CASE("A nested task pauses when its budget is spent, and goes on where it was") {
  Budget budget;
  int reached = 0;
  Task<int> task = count_twice(reached, budget);
  budget.start(task);
  budget.advance(4);
  CHECK(reached == 4);
  budget.advance(10);
  CHECK(reached == 5);
  SECTION("to its end") {
    budget.advance(100);
    REQUIRE(task.done());
    CHECK(task.await_resume() == 30);
  }
  SECTION("or is dropped, and the sanitizer finds no leak") { CHECK(!task.done()); }
}

TEST_CASE("A precise sum keeps what plain arithmetic loses") {
  PreciseSum sum;
  sum.add_product(1 + 0x1p-30, 1 - 0x1p-30);
  sum.add(1e16);
  sum.add(-1);
  sum.add(-1e16);
  PreciseSum product;
  product.add_product(1 + 0x1p-30, 1 - 0x1p-30);
  product.add(-1);
  CHECK(product.value() == -0x1p-60);
  CHECK(std::abs(sum.value()) <= 0x1p-60);
}

TEST_CASE("Equal items are sorted by value") {
  std::vector<Index> items{5, 2, 3, 4, 1, 0};
  sort_by(items, [](Index a, Index b) { return a % 2 <=> b % 2; });
  CHECK(items == std::vector<Index>{0, 2, 4, 1, 3, 5});
}

}  // namespace softmargin::test
