#pragma once

#include <span>
#include <vector>

#include "base/simd.hpp"
#include "qp/dominant_columns.hpp"
#include "qp/stopping_rule.hpp"

namespace softmargin::qp {

/// Free and bounded variables alternate at random, so a branch would often be mispredicted.
[[gnu::always_inline, gnu::flatten]] inline double clip(double value, const Variable& box) {
  return -simd::max(-simd::max(simd::splat(value), simd::splat(box.lower)), simd::splat(-box.upper))[0];
}

/// The point that a guess has reached under a linear kernel: β, and w = Σ β x beside it.
///
/// A constraint's multiplier b is the weight of a constant feature. Its ½(b − b₀)² in the primal fades as b₀ follows b,
/// which is the method of multipliers. A vector of weights holds w, and then each b divided by that constant.
/// The weights of narrowed columns have such a proximal term too.
class LinearIterate {
 public:
  struct Term {
    double beta;
    /// The β that a round refers to. Each method says which that is.
    double centre;
    /// p − w·x − b, and how fast it falls along a direction.
    double residual;
    double slope = 0;
  };

  /// At the program's point. Refers to its arguments.
  LinearIterate(const Program& start, const DominantColumns& dominant_columns, const StoppingRule& stopping_rule,
                Budget& work);

  /// Calls a step on the active variables, a slice at a time. It returns any work beyond that of reading their rows.
  template <auto step, class Method>
  Job<> for_active(Method* method) {
    return for_slices([](void* self, RowList some) { return (static_cast<Method*>(self)->*step)(some); }, method);
  }

  /// Sets a variable, and keeps the sums in step.
  [[gnu::noinline]] void set_beta(Index n, double beta);

  /// weights += multiple × the variable's row, with its constant feature.
  [[gnu::noinline]] void add_row(Index n, double multiple, std::span<double> weights) const;

  /// Of the active variables.
  Job<> find_slopes(std::span<const double> direction);

  /// b₀ goes this part of the way to the b of the weights.
  void follow_multipliers(std::span<const double> weights, double part);

  /// Brings back the variables that sit out, with their residuals at the weights.
  Job<> activate_all(std::span<const double> weights);

  /// Returns whether at most `few` of all the variables violate the tolerance at the weights. Those that rest on a
  /// bound, by more than the violation, sit out the next rounds. They come back when the others have converged, after
  /// a few passes, or on demand.
  Job<bool> end_round(std::span<const double> weights, Index few, bool checks_all);

  const Program& program;
  const Matrix& rows;
  const DominantColumns& dominant;
  const StoppingRule& rule;
  Budget& budget;
  /// C‖x‖² of a typical row, beside the gradients' scale.
  double condition;
  /// The value of the constant features.
  double constant;
  /// Σ β x, with b₀ added to the weights of the constant features.
  std::vector<double> sums;
  std::vector<Term> terms;
  std::vector<Index> active;
  /// The largest residual that breaks the optimality conditions, and how many are beyond the tolerance.
  double violation;
  Index violators = 0;
  /// The work so far, in passes over all the variables.
  double passes = 0;

 private:
  /// One coroutine serves all the steps, since each would add to the download.
  Job<> for_slices(double (*step)(void*, RowList), void* method);
  double find_some_slopes(RowList some);
  [[nodiscard]] bool violates(Index n) const;
  void count_violators();
  void shrink();

  /// Only its multipliers are kept up to date, for the tolerance.
  KktState kkt_;
  /// What the proximal terms add to the sums of the narrowed columns and of the constant features.
  std::vector<double> offsets_;
  std::span<const double> direction_;
  /// The passes when all the variables were last looked at.
  double last_check_ = 0;
};

}  // namespace softmargin::qp
