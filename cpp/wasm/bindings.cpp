// All that JavaScript sees of the engine. web/engine/bindings.ts has the types, and says what each call does.
#include <emscripten/bind.h>
#include <emscripten/heap.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "model/prediction.hpp"
#include "wasm/convert.hpp"
#include "wasm/objects.hpp"

namespace softmargin::wasm {

namespace {

/// A trainer whose job is advanced from outside, a slice at a time.
class SlicedTrainer {
 public:
  SlicedTrainer(const val& set, const val& settings, double cache_share)
      : trainer_(read_training_set(set), read_settings(settings), cache_share) {}

  [[nodiscard]] val preparation() const { return write_preparation(trainer_); }

  void start_pairs(const val& tasks) {
    std::vector<PairTask> pairs(tasks["length"].as<Index>());
    for (Index k = 0; k < length(pairs); ++k) pairs[k] = read_task(tasks[k]);
    budget_.start(job_.emplace(fit_pairs(std::move(pairs))));
  }

  bool advance(double work) {
    budget_.advance(work);
    return !job_ || job_->done();
  }

  void stop() { budget_.stop(); }

  [[nodiscard]] val progress() const {
    val result = val::object();
    result.set("done", fits_["length"]);
    result.set("iterations", static_cast<double>(progress_.iterations));
    result.set("kktViolation", progress_.violation);
    return result;
  }

  [[nodiscard]] val failure() const { return failure_ ? write_failure(*failure_) : val::undefined(); }

  val take_fits() { return std::exchange(fits_, val::array()); }

 private:
  Task<> fit_pairs(std::vector<PairTask> tasks) {
    fits_ = val::array();
    for (const PairTask& task : tasks) {
      const PairFit fit = co_await trainer_.fit(task, progress_, budget_);
      failure_ = fit.failure;
      if (failure_) break;
      fits_.call<void>("push", write_fit(task, fit));
    }
  }

  Trainer trainer_;
  Budget budget_;
  Progress progress_;
  val fits_ = val::array();
  std::optional<Failure> failure_;
  std::optional<Task<>> job_;  // Last, so that it ends before what it refers to.
};

template <class Number>
val write_prediction(const Prediction<Number>& prediction) {
  const auto& [numbers, overflowing_row] = prediction;
  return overflowing_row ? write_failure({Failure::Cause::kernel_overflow, {*overflowing_row}}) : copy_out(numbers);
}

val predict(const Classifier& classifier, const val& rows, const val& kind) {
  if (kind.strictlyEquals(val("winner"))) return write_prediction(predict_winners(classifier, read_matrix(rows)));
  const auto predict_numbers = kind.strictlyEquals(val("decision")) ? predict_decisions : predict_probabilities;
  return write_prediction(predict_numbers(classifier, read_matrix(rows)));
}

double heap_bytes() { return static_cast<double>(emscripten_get_heap_size()); }

}  // namespace

EMSCRIPTEN_BINDINGS(softmargin) {
  using emscripten::function;
  function("Trainer_new", &create<SlicedTrainer, val, val, double>);
  function("Trainer_preparation", &call<SlicedTrainer, &SlicedTrainer::preparation>);
  function("Trainer_startPairs", &call<SlicedTrainer, &SlicedTrainer::start_pairs, val>);
  function("Trainer_advance", &call<SlicedTrainer, &SlicedTrainer::advance, double>);
  function("Trainer_stop", &call<SlicedTrainer, &SlicedTrainer::stop>);
  function("Trainer_progress", &call<SlicedTrainer, &SlicedTrainer::progress>);
  function("Trainer_failure", &call<SlicedTrainer, &SlicedTrainer::failure>);
  function("Trainer_takeFits", &call<SlicedTrainer, &SlicedTrainer::take_fits>);
  function("Trainer_delete", &destroy<SlicedTrainer>);

  function("Predictor_new", +[](const val& classifier) { return create<Classifier>(read_classifier(classifier)); });
  function("Predictor_predict", &call<Classifier, &predict, val, val>);
  function("Predictor_delete", &destroy<Classifier>);

  function("heapBytes", &heap_bytes);
}

}  // namespace softmargin::wasm
