#include "wasm/read.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace softmargin::wasm {

namespace {

// In the order of their enumerations.
constexpr std::array kTasks{"classification", "regression", "one-class"};
constexpr std::array kTaskKinds{"pair", "folds", "leaveOneOut", "pocket"};
constexpr std::array kScalings{"none", "standard", "minmax", "unit"};

/// An absent name is the first. Names are compared in JavaScript, since `as<std::string>` would need Embind's list of
/// destructors, whose loop webpack 5.114 minifies wrongly.
template <class Enumeration>
Enumeration read_name(const val& name, std::span<const char* const> names) {
  if (name.isUndefined()) return {};
  return static_cast<Enumeration>(std::ranges::find_if(names, [&](const char* each) { return name == val(each); }) -
                                  names.begin());
}

double number(const val& object, const char* key) { return object[key].as<double>(); }
Index integer(const val& object, const char* key) { return static_cast<Index>(number(object, key)); }
bool flag(const val& object, const char* key) { return object[key].isTrue(); }

template <class Number>
std::vector<Number> numbers(const val& object, const char* key) {
  return copy_in<Number>(object[key]);
}

std::optional<double> optional_number(const val& object, const char* key) {
  return object[key].isNumber() ? std::optional(number(object, key)) : std::nullopt;
}

template <class Read>
auto read_list(const val& list, Read read) {
  std::vector<decltype(read(list))> items;
  for (Index k = 0, count = integer(list, "length"); k < count; ++k) items.push_back(read(list[k]));
  return items;
}

/// The rows go out as copies, since the user's function may call the engine, and so move its heap.
std::shared_ptr<const KernelCallback> read_callback(const val& callback) {
  if (callback.isUndefined()) return nullptr;
  return std::make_shared<KernelCallback>([callback](auto targets, auto sources, Index cols, std::span<double> out) {
    std::ranges::copy(copy_in<double>(callback(copy_out(targets), copy_out(sources), cols)), out.begin());
  });
}

KernelParameters read_kernel(const val& options, std::shared_ptr<const KernelCallback> callback) {
  return {kernel_names()[read_name<std::size_t>(options["kernel"], kernel_names())],
          optional_number(options, "gamma").value_or(1), integer(options, "degree"), number(options, "coef0"),
          std::move(callback)};
}

GammaRule read_gamma_rule(const val& gamma) {
  if (gamma.isNumber()) return GammaRule::given;
  return gamma == val("scale") ? GammaRule::scale : GammaRule::by_columns;
}

Hyperparameters read_hyperparameters(const val& options) {
  return {optional_number(options, "C").value_or(1), optional_number(options, "epsilon").value_or(0),
          optional_number(options, "nu")};
}

DecisionFunction read_function(const val& pair) {
  DecisionFunction function;
  function.bias = number(pair, "bias");
  function.accuracy = optional_number(pair, "accuracy").value_or(0);
  function.weights = numbers<double>(pair, "weights");
  if (function.weights.empty()) {
    function.support = numbers<Index>(pair, "support");
    function.coefficients = numbers<double>(pair, "coefficients");
  }
  if (const val sigmoid = pair["sigmoid"]; !sigmoid.isUndefined()) {
    function.sigmoid = {number(sigmoid, "slope"), number(sigmoid, "intercept")};
  }
  return function;
}

}  // namespace

TaskKind read_task_kind(const val& kind) { return read_name<TaskKind>(kind, kTaskKinds); }

Matrix read_matrix(const val& rows) {
  std::vector<double> values = numbers<double>(rows, "data");
  if (rows["indptr"].isUndefined())
    return Matrix::dense(integer(rows, "rows"), integer(rows, "cols"), std::move(values));
  return Matrix::sparse(integer(rows, "cols"), std::move(values), numbers<Index>(rows, "indices"),
                        numbers<Index>(rows, "indptr"));
}

TrainingSet read_training_set(const val& set) {
  return {read_matrix(set["X"]), numbers<Index>(set, "classOf"), integer(set, "classCount"),
          numbers<double>(set, "sampleWeight"), numbers<double>(set, "targets")};
}

Settings read_settings(const val& settings) {
  const val class_weights = settings["classWeight"];
  return {
      .task = read_name<Task>(settings["task"], kTasks),
      .hyperparameters = read_hyperparameters(settings),
      .kernel = read_kernel(settings, read_callback(settings["kernelBlock"])),
      .gamma_rule = read_gamma_rule(settings["gamma"]),
      .rank = static_cast<Index>(optional_number(settings, "rank").value_or(0)),
      .tolerance = number(settings, "tol"),
      .exact = flag(settings, "exact"),
      .class_weights = class_weights.isString() ? std::vector<double>() : copy_in<double>(class_weights),
      .scaling = read_name<Scaling>(settings["scale"], kScalings),
      .probability = flag(settings, "probability"),
      .seed = static_cast<std::uint32_t>(number(settings, "seed")),
      .cache_bytes = number(settings, "cacheSize") * 1e6,
      .max_iterations = static_cast<std::int64_t>(std::min(number(settings, "maxIter"), 0x1p53)),
  };
}

FitRequest read_fit_request(const val& request) {
  return {{integer(request, "negative"), integer(request, "positive")}, numbers<double>(request, "start")};
}

FoldRequest read_fold_request(const val& request, const Settings& settings) {
  const val formula = request["formula"];
  return {read_kernel(formula, settings.kernel.callback), read_gamma_rule(formula["gamma"]),
          read_list(request["path"], read_hyperparameters), read_list(request["heldOut"], copy_in<Index>),
          flag(request, "wantsDecisions")};
}

Predictor read_predictor(const val& classifier) {
  Predictor predictor;
  predictor.task = read_name<Task>(classifier["task"], kTasks);
  predictor.kernel = make_kernel(read_kernel(classifier, read_callback(classifier["kernelBlock"])));
  predictor.pairs = class_pairs(integer(classifier, "classCount"));
  predictor.functions = read_list(classifier["pairs"], read_function);
  predictor.tie_order = numbers<Index>(classifier, "tieOrder");
  if (const val map = classifier["featureMap"]; !map.isUndefined()) {
    predictor.map = {numbers<double>(map, "origin"), numbers<double>(map, "factor")};
  }
  predictor.map.normalises_rows = flag(classifier, "normalisesRows");
  if (predictor.functions.front().weights.empty()) {
    predictor.support_vectors = predictor.map.apply(read_matrix(classifier["supportVectors"]));
  }
  return predictor;
}

}  // namespace softmargin::wasm
