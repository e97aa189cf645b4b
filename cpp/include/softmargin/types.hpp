// The plain types that describe a fit. docs/api.md states the problem that they solve.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace softmargin {

enum class Task : std::uint8_t { classification, regression, one_class };

/// `standard` gives each column mean 0 and variance 1, `minmax` maps it onto [−1, 1], and `unit` gives each row
/// length 1.
enum class Scaling : std::uint8_t { none, standard, minmax, unit };

/// α = 0, α between 0 and the row's own bound, and α at that bound.
enum class Category : std::uint8_t { non_sv, free, bounded };

/// The solver met its tolerance, or reached a limit on steps or time, or rounding stopped its progress.
enum class Status : std::uint8_t { optimal, limit, stalled };

/// A certificate, which anyone can recompute from the coefficients and the bias.
struct Report {
  Status status = Status::optimal;
  /// Whether the fit went on to working precision, so that the categories are the true ones.
  bool exact = false;
  std::int64_t iterations = 0;
  double kkt_violation = 0;
  double primal = 0;
  double dual = 0;
  /// With `Options::rank`, the number of landmarks. The whole solution is then that of the low-rank kernel.
  std::optional<std::int32_t> rank;
};

/// A solved problem: one class pair, or all the rows of another task. Its arrays follow `rows`.
struct Solution {
  /// Ascending.
  std::vector<std::int32_t> rows;
  /// The signed coefficients of f(x) = Σ β K(row, x) + bias.
  std::vector<double> beta;
  /// |β|
  std::vector<double> alpha;
  /// y f(x) in classification, f(x) for one class, and empty in regression.
  std::vector<double> margin;
  /// y − f(x) in regression, and otherwise empty.
  std::vector<double> residual;
  std::vector<double> slack;
  std::vector<Category> category;
  double bias = 0;
  /// With no free support vector, every bias in this interval is optimal.
  std::array<double, 2> bias_interval{};
  double norm_w = 0;
  /// For the linear kernel: f(x) = w·x + bias, on scaled rows.
  std::vector<double> w;
  /// As given, or as a ν-SVC found it.
  double C = 0;
  /// As given, or as a ν-SVR found it.
  double epsilon = 0;
  Report report;
};

}  // namespace softmargin
