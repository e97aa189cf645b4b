#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "selection/folds.hpp"
#include "selection/leave_one_out.hpp"
#include "support.hpp"
#include "svm/vote.hpp"

namespace softmargin::test {

namespace {

/// What a cold fit to all other rows says of one.
Index winner_without(const Example& given, Index left_out) {
  Example rest = given;
  rest.rows.erase(rest.rows.begin() + left_out);
  rest.classes.erase(rest.classes.begin() + left_out);
  PreparedSet prepared = rest.prepared();
  std::vector<Index> votes(rest.set().class_count);
  for (const auto [negative, positive] : class_pairs(length(votes))) {
    const Solution solution = fitted(prepared, {{negative, positive}, {}}).solution;
    double decision = solution.bias;
    for (Index n = 0; n < length(solution.rows); ++n) {
      decision +=
          solution.beta[n] * plain_kernel(given.settings.kernel, given.rows[left_out], rest.rows[solution.rows[n]]);
    }
    votes[decision > 0 ? positive : negative] += 1;
  }
  return static_cast<Index>(std::ranges::max_element(votes) - votes.begin());
}

}  // namespace

TEST_CASE("Leaving rows out, by shortcuts or as splits, agrees with separate fits") {
  const char* const name = GENERATE("linear", "rbf", "sigmoid");
  const double c = GENERATE(0.05, 20.0);
  const Index class_count = GENERATE(2, 3);
  CAPTURE(name, c, class_count);
  constexpr Index kRows = 24;
  const Example given = noisy_example(7, kRows, 2, {.name = name}, c, class_count);

  FoldRequest request{given.settings.kernel, GammaRule::given, {{c / 8}, {c}}, {}};
  std::vector<Index> winners;
  std::vector<Index> wrong;
  for (Index row = 0; row < kRows; ++row) {
    request.held_out.push_back({row});
    winners.push_back(winner_without(given, row));
    if (winners.back() != given.classes[row]) wrong.push_back(row);
  }

  Budget budget;
  qp::Progress progress;
  LeaveOneOut leave_one_out(given.set(), given.complete_settings(), 1);
  CHECK(budget.finish(leave_one_out.run(0, 1, progress, budget)).wrong == wrong);

  FoldFitter fitter(given.set(), given.complete_settings(), 1);
  const std::vector<FoldFit> fits = budget.finish(fitter.fit(request, progress, budget));
  for (Index row = 0; row < kRows; ++row) CHECK(fits[2 * row + 1].winners == std::vector{winners[row]});
}

TEST_CASE("The path of a removed row ends at the optimum, so the refits of leave-one-out take no step") {
  const Example given = noisy_example(7, 150, 2, {.name = "rbf", .gamma = 4}, 20);
  Budget budget;
  qp::Progress progress;
  LeaveOneOut leave_one_out(given.set(), given.complete_settings(), 1);
  // No row has the remainder 150, so this part only fits all the rows.
  const LeftOut none = budget.finish(leave_one_out.run(150, 151, progress, budget));
  const LeftOut all = budget.finish(leave_one_out.run(0, 1, progress, budget));
  CHECK(all.refits > 0);
  CHECK(all.summary.iterations == none.summary.iterations);
}

TEST_CASE("Once it is told to stop, leave-one-out refits nothing") {
  const Example given = noisy_example(7, 24, 2, {.name = GENERATE("rbf", "sigmoid")}, 1);
  Budget budget;
  qp::Progress progress;
  budget.stop();
  LeaveOneOut leave_one_out(given.set(), given.complete_settings(), 1);
  const LeftOut result = budget.finish(leave_one_out.run(0, 1, progress, budget));
  CHECK(result.summary.status == Status::limit);
  CHECK(result.refits == 0);
}

TEST_CASE("Once they are told to stop, folds stay at their first C, and say that they are unfinished") {
  const Example given = noisy_example(7, 30, 2, {}, 1, GENERATE(2, 3));
  Budget budget;
  qp::Progress progress;
  budget.stop();
  FoldFitter fitter(given.set(), given.complete_settings(), 1);
  const FoldRequest request{given.settings.kernel, GammaRule::given, {{1}, {10}, {100}}, {{0, 1, 2}}};
  const std::vector<FoldFit> fits = budget.finish(fitter.fit(request, progress, budget));
  REQUIRE(fits.size() == 3);
  for (const FoldFit& each : fits) {
    CHECK(each.summary.status == Status::limit);
    CHECK(each.winners.size() == 3);
  }
}

TEST_CASE("A vote is settled as soon as the open pairs cannot change it") {
  const std::vector<Index> class_of{1};
  VoteTally tally(class_of, 3);
  tally.add_vote(0, 0);
  tally.note(0, 2, Side::unknown);
  tally.note(0, 0, Side::unknown);
  CHECK(tally.winner(0) == Side::unknown);
  SECTION("One loss leaves at best a tie with an earlier class") {
    tally.note(0, 2, Side::other);
    CHECK(tally.winner(0) == Side::other);
  }
  SECTION("It takes two wins") {
    tally.note(0, 0, Side::own);
    CHECK(tally.winner(0) == Side::unknown);
    tally.note(0, 2, Side::own);
    CHECK(tally.winner(0) == Side::own);
  }
}

}  // namespace softmargin::test
