#include "wasm/write.hpp"

#include <array>
#include <span>

namespace softmargin::wasm {

namespace {

// In the order of their enumerations.
constexpr std::array kStatuses{"optimal", "limit", "stalled"};
constexpr std::array kCauses{"NOT_SEPARABLE",     "INDEFINITE_KERNEL", "KERNEL_OVERFLOW",
                             "KERNEL_NOT_FINITE", "INFEASIBLE_NU",     "NO_MARGIN"};

/// A JavaScript object that is being filled.
class Fields {
 public:
  /// A list becomes a typed array. One copy of this serves all the fields of a type, which keeps the download small.
  template <class Value>
  [[gnu::noinline]] Fields& set(const char* key, const Value& value) {
    if constexpr (requires { value.data(); }) {
      object.set(key, copy_out(value));
    } else {
      object.set(key, value);
    }
    return *this;
  }

  val object = val::object();
};

val as_result(const Fields& fields) { return Fields().set("result", fields.object).object; }
val as_failure(const Failure& failure) { return Fields().set("failure", write_failure(failure)).object; }
const char* name_of(Status status) { return kStatuses[static_cast<std::size_t>(status)]; }

val write_function(const DecisionFunction& function) {
  Fields fields;
  fields.set("support", function.support).set("coefficients", function.coefficients).set("bias", function.bias);
  if (!function.weights.empty()) fields.set("weights", function.weights);
  if (function.accuracy > 0) fields.set("accuracy", function.accuracy);
  if (const auto& sigmoid = function.sigmoid)
    fields.set("sigmoid", Fields().set("slope", sigmoid->slope).set("intercept", sigmoid->intercept).object);
  return fields.object;
}

}  // namespace

val write_preparation(const PreparedSet& set) {
  Fields fields;
  fields.set("gamma", set.kernel()->parameters.gamma);
  if (const FeatureMap map = set.feature_map(); !map.origin.empty())
    fields.set("featureMap", Fields().set("origin", map.origin).set("factor", map.factor).object);
  return fields.object;
}

val write_fit(ClassPair pair, const Fit& fit, bool is_last) {
  if (fit.failure) return as_failure(*fit.failure);
  const Solution& solution = fit.solution;
  const Report& report = solution.report;
  const bool is_regression = !solution.residual.empty();
  const std::span categories(reinterpret_cast<const std::uint8_t*>(solution.category.data()), solution.category.size());
  std::array<Index, 3> counts{};
  for (const std::uint8_t category : categories) counts[category] += 1;
  val interval = val::array();
  for (Index end = 0; end < 2; ++end) interval.set(end, solution.bias_interval[end]);

  Fields fields;
  if (report.rank) fields.set("rank", *report.rank);
  return as_result(fields.set("negative", pair.negative)
                       .set("positive", pair.positive)
                       .set("rows", solution.rows)
                       .set("coefficients", is_regression ? solution.beta : solution.alpha)
                       .set("values", is_regression ? solution.residual : solution.margin)
                       .set("slack", solution.slack)
                       .set("category", categories)
                       .set("free", counts[1])
                       .set("bounded", counts[2])
                       .set("weightedRows", fit.range.rows)
                       .set("lowest", fit.range.lowest)
                       .set("highest", fit.range.highest)
                       .set("bias", solution.bias)
                       .set("biasInterval", interval)
                       .set("normW", solution.norm_w)
                       .set("C", solution.C)
                       .set("epsilon", solution.epsilon)
                       .set("status", name_of(report.status))
                       .set("exact", report.exact)
                       .set("iterations", static_cast<double>(report.iterations))
                       .set("kktViolation", report.kkt_violation)
                       .set("primal", report.primal)
                       .set("dual", report.dual)
                       .set("gap", report.primal - report.dual)
                       .set("decision", write_function(fit.function))
                       .set("isLast", is_last));
}

val write_folds(const std::vector<FoldFit>& fits) {
  val list = val::array();
  double iterations = 0;
  for (Index k = 0; k < length(fits); ++k) {
    const auto& [summary, winners, decisions, probabilities, support_count] = fits[k];
    iterations += static_cast<double>(summary.iterations);
    Fields fields;
    fields.set("winners", winners)
        .set("decisions", decisions)
        .set("probabilities", probabilities)
        .set("supportCount", support_count)
        .set("status", name_of(summary.status));
    if (summary.failure) fields.set("failure", write_failure(*summary.failure));
    list.set(k, fields.object);
  }
  return as_result(Fields().set("fits", list).set("iterations", iterations));
}

val write_left_out(const LeftOut& left_out) {
  const auto& [summary, wrong, refits, support_count] = left_out;
  if (summary.failure) return as_failure(*summary.failure);
  return as_result(Fields()
                       .set("wrong", wrong)
                       .set("refits", refits)
                       .set("supportCount", support_count)
                       .set("status", name_of(summary.status))
                       .set("iterations", static_cast<double>(summary.iterations)));
}

val write_pocket(const PocketFit& fit) {
  return as_result(
      Fields().set("w", fit.w).set("bias", fit.bias).set("mistakes", fit.mistakes).set("updates", fit.updates));
}

val write_progress(const qp::Progress& progress) {
  return Fields()
      .set("iterations", static_cast<double>(progress.iterations))
      .set("kktViolation", progress.violation)
      .object;
}

val write_failure(const Failure& failure) {
  return Fields()
      .set("code", kCauses[static_cast<std::size_t>(failure.cause)])
      .set("rows", failure.rows)
      .set("largestNu", failure.largest_nu)
      .object;
}

}  // namespace softmargin::wasm
