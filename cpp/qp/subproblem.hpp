#pragma once

#include <functional>
#include <vector>

#include "qp/kkt_state.hpp"

namespace softmargin::qp {

/// The program in a few of its variables, with the others held. It is small enough to have its kernel matrix at hand.
class Subproblem {
 public:
  /// Vector loops may run on to a multiple of this. What they find beyond `size()` is finite.
  static constexpr Index kPadding = 4;
  /// The most free variables that are factorised together.
  static constexpr Index kMostFree = 2304;

  explicit Subproblem(double scale) : gradient_scale(scale) {}

  /// Takes the variables with these ascending indices. Returns the work.
  Job<double> load(const Program& program, std::vector<Index> chosen, const KktState& kkt, Budget& budget);

  [[nodiscard]] Index size() const { return length(variables); }
  [[nodiscard]] const double* kernel(Index a) const { return &kernel_[a * stride_]; }
  [[nodiscard]] double violation() const;

  /// The order in which to build a basis: differences from a small origin lose no digits.
  [[nodiscard]] std::vector<Index> free_by_magnitude() const;

  /// Where its variables now differ from those of the program.
  [[nodiscard]] std::vector<Change> changes(const Program& program) const;

  /// See `Program::gradient_scale`.
  double gradient_scale;
  Index constraint_count = 1;
  /// Of its variables in the program.
  std::vector<Index> indices;
  std::vector<Index> rows;
  std::vector<Variable> variables;
  /// Less a guess at the multiplier. Only differences matter, and near zero they have the most digits.
  std::vector<double> gradient;

 private:
  std::vector<double> kernel_;
  std::size_t stride_ = 0;
};

/// When a method is to stop on a subproblem.
struct RoundLimits {
  double violation;
  Index steps;
};

/// What a method achieved on a subproblem.
struct RoundSummary {
  Index steps = 0;
  /// In the objective.
  double gain = 0;
  /// Whether the gradients of the whole program confirm a gain, by more than their rounding.
  bool gain_is_certain = false;
  double work = 0;
  /// Whether it left a violation that only a step beyond working precision would mend.
  bool is_blocked = false;
  bool ran_out_of_steps = false;
};

/// Awaited after each step of a method, if there is one.
using StepCallback = std::function<Job<>(const Subproblem&)>;

}  // namespace softmargin::qp
