#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "qp/options.hpp"
#include "svm/failure.hpp"
#include "svm/feature_space.hpp"
#include "svm/formulation.hpp"
#include "svm/weighting.hpp"

namespace softmargin {

/// How a solve ended, or the worst of several.
struct SolveSummary {
  Status status = Status::optimal;
  std::int64_t iterations = 0;
  std::optional<Failure> failure = std::nullopt;
  /// Whether it went on to working precision.
  bool exact = false;

  void include(const SolveSummary& other);
};

/// The program of one class pair, or of all the rows of another task. It may be solved again and again, with other
/// weights and hyperparameters. Its copies share the kernel cache.
struct Problem {
  /// States the program, and moves it to a feasible point near a guess at β for each row. An empty guess is a cold
  /// start, and with none the guess is where the program stands.
  Job<std::optional<Failure>> state(const Weighting& weighting, Hyperparameters given,
                                    std::optional<std::vector<double>> guess, Budget& budget);

  /// From where the program stands.
  Job<SolveSummary> solve(qp::Options options, qp::Progress& progress, Budget& budget);

  /// What the point means, with the solver's own bias.
  [[nodiscard]] Answer iterate(Status status) const;

  /// The same for the end of a solve, which this may turn into a failure. One that was stopped gets its best bias.
  [[nodiscard]] Answer answer(SolveSummary& summary) const;

  /// If a user's function has given a value that is not finite.
  [[nodiscard]] std::optional<Failure> kernel_failure() const;

  [[nodiscard]] Formulation formulation() const { return formulation_of(task, hyperparameters); }

  Task task;
  std::shared_ptr<FeatureSpace> space;
  qp::Program program;
  /// The caller's number for each of the program's rows.
  std::vector<Index> rows;
  /// The same for the landmarks of a low-rank kernel.
  std::vector<Index> landmarks;
  Examples examples = {};
  /// What was taken off a regression's targets.
  double centre = 0;
  Hyperparameters hyperparameters = {};
};

/// Closes the boxes of these variables, in a program whose Σ β is 0. Their rows then have no say, but the solver still
/// keeps their decision values.
Job<> hold_out(qp::Program& program, std::span<const Index> variables, Budget& budget);

}  // namespace softmargin
