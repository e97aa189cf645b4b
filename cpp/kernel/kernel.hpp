// A kernel is one file in kernel/functions, named as the user names the kernel. That file holds a subclass of `Kernel`
// with its formula and its properties, and the function `make_NAME`. The build lists the files.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "data/matrix.hpp"

namespace softmargin {

/// out[s × targets + t] = K(target t, source s), for dense rows of `cols` values that lie end to end.
using KernelCallback = std::function<void(std::span<const double> targets, std::span<const double> sources, Index cols,
                                          std::span<double> out)>;

/// Which kernel to use.
struct KernelParameters {
  /// One of `kernel_names`, or a literal, so that it outlives every copy.
  std::string_view name = "rbf";
  double gamma = 1;
  int degree = 3;
  double coef0 = 0;
  /// For the kernel named "callback".
  std::shared_ptr<const KernelCallback> callback = nullptr;

  bool operator==(const KernelParameters&) const = default;
};

/// What a kernel is a function of. The last two leave all to the user: X holds the values, or a callback gives them.
enum class KernelArgument : std::uint8_t { dot_product, squared_distance, stored_value, rows };

/// (γ x·z + coef0)^degree
struct Polynomial {
  double gamma = 1;
  double coef0 = 0;
  int degree = 1;
};

/// What is known of a kernel. The defaults claim nothing.
struct KernelProperties {
  KernelArgument argument;
  /// The work of `apply` for one value.
  double cost;
  /// The problem is then convex, so every start leads to the same answer.
  bool is_positive_semidefinite = false;
  /// Distinct rows are then independent in feature space, so any labelling of them is separable.
  bool is_positive_definite = false;
  bool is_nonnegative = false;
  /// x·z itself, so that a model is one vector w.
  bool is_linear = false;
  /// exp(−γ‖x − z‖²), whose labels have a quicker way.
  bool is_gaussian = false;
  bool uses_gamma = true;
  /// If the kernel is one, its rank can be bounded, and found without rounding.
  std::optional<Polynomial> polynomial = std::nullopt;
};

class Kernel {
 public:
  Kernel(KernelParameters given, const KernelProperties& known);
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  /// Turns arguments into kernel values. By default they are the values.
  virtual void apply(std::span<const double> arguments, double* values) const;

  /// A number m(x) such that |K(x, z)| ≤ m(x) m(z): the scale against which rounding is measured. By default the values
  /// lie within ±1, and m is infinite only where the argument would overflow.
  [[nodiscard]] virtual double magnitude(Row row) const;

  /// ‖x‖² + ‖z‖² − 2 x·z errs by about ε times `squared_norms`, the sum of its first two terms. This is the least
  /// squared distance at which that does not show in the kernel. Nearer rows have their differences taken.
  [[nodiscard]] virtual double least_safe_distance(double squared_norms) const { return squared_norms; }

  /// An upper bound on the dimension of the affine hull of the rows in feature space; infinite if none is known.
  [[nodiscard]] double dimension(Index cols) const;

  [[nodiscard]] bool takes(KernelArgument argument) const { return properties.argument == argument; }

  /// Whether moving the origin leaves a classifier or a regression as it is.
  [[nodiscard]] bool ignores_origin() const { return properties.is_linear || takes(KernelArgument::squared_distance); }

  const KernelParameters parameters;
  const KernelProperties properties;
};

using KernelPointer = std::shared_ptr<const Kernel>;

/// Those that `make_kernel` knows.
std::span<const char* const> kernel_names();

/// The name must be one of those.
KernelPointer make_kernel(const KernelParameters& parameters);

}  // namespace softmargin
