#include <catch2/catch_test_macros.hpp>
#include <memory>

#include "base/job.hpp"
#include "base/precise_sum.hpp"
#include "base/substitution.hpp"
#include "support.hpp"

namespace softmargin::test {

namespace {

Job<int> count_to(int end, int& reached, Budget& budget) {
  for (reached = 1; reached < end; ++reached) co_await budget.spend(1);
  co_return reached;
}

Job<int> count_twice(int& reached, Budget& budget) {
  const auto held = std::make_unique<int>(co_await count_to(10, reached, budget));
  co_return *held + co_await count_to(20, reached, budget);
}

}  // namespace

TEST_CASE("A nested job pauses when its budget is spent, and goes on where it was") {
  Budget budget;
  int reached = 0;
  Job<int> job = count_twice(reached, budget);
  budget.start(job);
  budget.advance(4);
  CHECK(reached == 4);
  budget.advance(10);
  CHECK(reached == 5);
  SECTION("to its end") {
    budget.advance(100);
    REQUIRE(job.done());
    CHECK(job.await_resume() == 30);
  }
  SECTION("or is dropped, and the sanitizer finds no leak") { CHECK(!job.done()); }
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

TEST_CASE("Indices with equal keys ascend") {
  CHECK(sorted_by({5, 2, 3, 4, 1, 0}, std::vector<double>{0, 1, 0, 1, 0, 1}) == std::vector<Index>{0, 2, 4, 1, 3, 5});
}

TEST_CASE("Forward substitution undoes a triangular product, in runs of lines of any length") {
  constexpr Index kSize = 7;
  constexpr Index kVectors = 2 * ForwardSubstitution::kLanes;
  // Small whole numbers, so that no step rounds.
  const auto z = [](Index line, Index vector) { return static_cast<double>((3 * line + vector) % 5 - 2); };
  std::vector<std::vector<double>> factor(kSize);
  for (Index j = 0; j < kSize; ++j) {
    for (Index i = 0; i <= j; ++i) factor[j].push_back(1 + (j + 2 * i) % 4);
  }
  for (Index run = 1; run <= kSize; ++run) {
    ForwardSubstitution system(kSize, kVectors);
    for (Index j = 0; j < kSize; ++j) {
      for (Index v = 0; v < kVectors; ++v) {
        for (Index i = 0; i <= j; ++i) system.lines[j][v] += factor[j][i] * z(i, v);
      }
    }
    for (Index from = 0; from < kSize; from += run) {
      for (const Index first : {0, ForwardSubstitution::kLanes})
        system.solve(from, std::min(from + run, kSize), [&](Index j) { return factor[j].data(); }, first);
    }
    for (Index k = 0; k < kSize * kVectors; ++k) CHECK(system.lines[k % kSize][k / kSize] == z(k % kSize, k / kSize));
  }
}

}  // namespace softmargin::test
