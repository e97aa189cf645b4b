#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "model/vote.hpp"
#include "selection/folds.hpp"
#include "selection/leave_one_out.hpp"
#include "support.hpp"

namespace softmargin::test {

namespace {

/// What a cold fit to all other rows says of one.
Index winner_without(const Example& given, Index left_out) {
  Example rest = given;
  rest.rows.erase(rest.rows.begin() + left_out);
  rest.classes.erase(rest.classes.begin() + left_out);
  Trainer trainer = rest.trainer();
  std::vector<Index> votes(rest.set().class_count);
  for (const auto [negative, positive, number] : ClassPairs(length(votes))) {
    const PairFit pair = fit(trainer, {negative, positive, {}});
    double decision = pair.solution.bias;
    for (Index n = 0; n < length(pair.rows); ++n) {
      const double label = rest.classes[pair.rows[n]] == positive ? 1 : -1;
      decision += label * pair.solution.alpha[n] *
                  plain_kernel(given.settings.formula, given.rows[left_out], rest.rows[pair.rows[n]]);
    }
    votes[decision > 0 ? positive : negative] += 1;
  }
  return static_cast<Index>(std::ranges::max_element(votes) - votes.begin());
}

}  // namespace

TEST_CASE("Leaving rows out, by shortcuts or as splits, agrees with separate fits") {
  const KernelKind kind = GENERATE(KernelKind::linear, KernelKind::rbf, KernelKind::sigmoid);
  const double c = GENERATE(0.05, 20.0);
  const Index class_count = GENERATE(2, 3);
  CAPTURE(kind, c, class_count);
  constexpr Index kRows = 24;
  const Example given = noisy_example(7, kRows, 2, {.kind = kind}, c, class_count);

  FoldTask task{given.settings.formula, GammaRule::given, {c / 8, c}, {}};
  std::vector<Index> winners;
  std::vector<Index> wrong;
  for (Index row = 0; row < kRows; ++row) {
    task.held_out.push_back({row});
    winners.push_back(winner_without(given, row));
    if (winners.back() != given.classes[row]) wrong.push_back(row);
  }

  Budget budget;
  Progress progress;
  LeaveOneOut leave_one_out(given.set(), given.complete_settings(), 1);
  CHECK(budget.finish(leave_one_out.run(0, 1, progress, budget)).wrong == wrong);

  FoldFitter fitter(given.set(), given.complete_settings(), 1);
  const std::vector<FoldFit> fits = budget.finish(fitter.fit(task, progress, budget));
  for (Index row = 0; row < kRows; ++row) CHECK(fits[2 * row + 1].winners == std::vector{winners[row]});
}

TEST_CASE("Once it is told to stop, leave-one-out refits nothing") {
  const Example given = noisy_example(7, 24, 2, {.kind = GENERATE(KernelKind::rbf, KernelKind::sigmoid)}, 1);
  Budget budget;
  Progress progress;
  budget.stop();
  LeaveOneOut leave_one_out(given.set(), given.complete_settings(), 1);
  const LeftOut result = budget.finish(leave_one_out.run(0, 1, progress, budget));
  CHECK(result.outcome.status == Status::limit);
  CHECK(result.refits == 0);
}

TEST_CASE("Once they are told to stop, folds stay at their first C, and say that they are unfinished") {
  const Example given = noisy_example(7, 30, 2, {}, 1, GENERATE(2, 3));
  Budget budget;
  Progress progress;
  budget.stop();
  FoldFitter fitter(given.set(), given.complete_settings(), 1);
  const FoldTask task{given.settings.formula, GammaRule::given, {1, 10, 100}, {{0, 1, 2}}};
  const std::vector<FoldFit> fits = budget.finish(fitter.fit(task, progress, budget));
  REQUIRE(fits.size() == 3);
  for (const FoldFit& each : fits) {
    CHECK(each.outcome.status == Status::limit);
    CHECK(each.winners.size() == 3);
  }
}

TEST_CASE("Class pairs come in order, with their numbers") {
  std::vector<std::vector<Index>> pairs;
  for (const auto [negative, positive, number] : ClassPairs(3)) pairs.push_back({negative, positive, number});
  CHECK(pairs == std::vector<std::vector<Index>>{{0, 1, 0}, {0, 2, 1}, {1, 2, 2}});
}

TEST_CASE("A ballot is settled as soon as the open pairs cannot change it") {
  const std::vector<Index> class_of{1};
  Ballots ballots(class_of, 3);
  ballots.add_vote(0, 0);
  ballots.note(0, 2, Side::unknown);
  ballots.note(0, 0, Side::unknown);
  CHECK(ballots.winner(0) == Side::unknown);
  SECTION("One loss leaves at best a tie with an earlier class") {
    ballots.note(0, 2, Side::other);
    CHECK(ballots.winner(0) == Side::other);
  }
  SECTION("It takes two wins") {
    ballots.note(0, 0, Side::own);
    CHECK(ballots.winner(0) == Side::unknown);
    ballots.note(0, 2, Side::own);
    CHECK(ballots.winner(0) == Side::own);
  }
}

}  // namespace softmargin::test
