#include "wasm/write.hpp"

#include <array>
#include <initializer_list>
#include <span>
#include <utility>

namespace softmargin::wasm {

namespace {

// In the order of their enumerations.
constexpr std::array kStatuses{"optimal", "limit", "stalled"};
constexpr std::array kCauses{"NOT_SEPARABLE",     "INDEFINITE_KERNEL", "KERNEL_OVERFLOW",
                             "KERNEL_NOT_FINITE", "INFEASIBLE_NU",     "NO_MARGIN"};

val object(std::initializer_list<std::pair<const char*, val>> fields) {
  val result = val::object();
  for (const auto& [key, value] : fields) result.set(key, value);
  return result;
}

val write_status(Status status) { return val(kStatuses[static_cast<std::size_t>(status)]); }
val write_count(std::int64_t count) { return val(static_cast<double>(count)); }

val write_function(const DecisionFunction& function) {
  val result = object({{"support", copy_out(function.support)},
                       {"coefficients", copy_out(function.coefficients)},
                       {"bias", val(function.bias)}});
  if (!function.weights.empty()) result.set("weights", copy_out(function.weights));
  if (function.accuracy > 0) result.set("accuracy", function.accuracy);
  if (const auto& sigmoid = function.sigmoid) {
    result.set("sigmoid", object({{"slope", val(sigmoid->slope)}, {"intercept", val(sigmoid->intercept)}}));
  }
  return result;
}

}  // namespace

val write_preparation(const PreparedSet& set) {
  val result = object({{"gamma", val(set.kernel()->parameters.gamma)}});
  if (const FeatureMap map = set.feature_map(); !map.origin.empty()) {
    result.set("featureMap", object({{"origin", copy_out(map.origin)}, {"factor", copy_out(map.factor)}}));
  }
  return result;
}

val write_fit(ClassPair pair, const Fit& fit, bool is_last) {
  if (fit.failure) return object({{"failure", write_failure(*fit.failure)}});
  const Solution& solution = fit.solution;
  const Report& report = solution.report;
  const bool is_regression = !solution.residual.empty();
  const std::span categories(reinterpret_cast<const std::uint8_t*>(solution.category.data()), solution.category.size());
  std::array<Index, 3> counts{};
  for (const std::uint8_t category : categories) counts[category] += 1;
  val interval = val::array();
  for (Index end = 0; end < 2; ++end) interval.set(end, solution.bias_interval[end]);

  val result = object({
      {"negative", val(pair.negative)},
      {"positive", val(pair.positive)},
      {"rows", copy_out(solution.rows)},
      {"coefficients", copy_out(is_regression ? solution.beta : solution.alpha)},
      {"values", copy_out(is_regression ? solution.residual : solution.margin)},
      {"slack", copy_out(solution.slack)},
      {"category", copy_out(categories)},
      {"free", val(counts[1])},
      {"bounded", val(counts[2])},
      {"weightedRows", val(fit.range.rows)},
      {"lowest", val(fit.range.lowest)},
      {"highest", val(fit.range.highest)},
      {"bias", val(solution.bias)},
      {"biasInterval", interval},
      {"normW", val(solution.norm_w)},
      {"C", val(solution.C)},
      {"epsilon", val(solution.epsilon)},
      {"status", write_status(report.status)},
      {"exact", val(report.exact)},
      {"iterations", write_count(report.iterations)},
      {"kktViolation", val(report.kkt_violation)},
      {"primal", val(report.primal)},
      {"dual", val(report.dual)},
      {"gap", val(report.primal - report.dual)},
      {"decision", write_function(fit.function)},
      {"isLast", val(is_last)},
  });
  if (report.rank) result.set("rank", *report.rank);
  return object({{"result", result}});
}

val write_folds(const std::vector<FoldFit>& fits) {
  val list = val::array();
  std::int64_t iterations = 0;
  for (Index k = 0; k < length(fits); ++k) {
    const auto& [summary, winners, decisions, probabilities, support_count] = fits[k];
    iterations += summary.iterations;
    list.set(k, object({{"winners", copy_out(winners)},
                        {"decisions", copy_out(decisions)},
                        {"probabilities", copy_out(probabilities)},
                        {"supportCount", val(support_count)},
                        {"status", write_status(summary.status)},
                        {"failure", summary.failure ? write_failure(*summary.failure) : val::undefined()}}));
  }
  return object({{"result", object({{"fits", list}, {"iterations", write_count(iterations)}})}});
}

val write_left_out(const LeftOut& left_out) {
  const auto& [summary, wrong, refits, support_count] = left_out;
  if (summary.failure) return object({{"failure", write_failure(*summary.failure)}});
  return object({{"result", object({{"wrong", copy_out(wrong)},
                                    {"refits", val(refits)},
                                    {"supportCount", val(support_count)},
                                    {"status", write_status(summary.status)},
                                    {"iterations", write_count(summary.iterations)}})}});
}

val write_pocket(const PocketFit& fit) {
  return object({{"result", object({{"w", copy_out(fit.w)},
                                    {"bias", val(fit.bias)},
                                    {"mistakes", val(fit.mistakes)},
                                    {"updates", val(fit.updates)}})}});
}

val write_progress(const qp::Progress& progress) {
  return object({{"iterations", write_count(progress.iterations)}, {"kktViolation", val(progress.violation)}});
}

val write_failure(const Failure& failure) {
  return object({{"code", val(kCauses[static_cast<std::size_t>(failure.cause)])},
                 {"rows", copy_out(failure.rows)},
                 {"largestNu", val(failure.largest_nu)}});
}

}  // namespace softmargin::wasm
