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

/// A training set with the means to do one kind of task. Its job is advanced from outside, a slice at a time.
class Session {
 public:
  Session(const val& kind, const val& set, const val& settings, double cache_share) {
    TrainingSet rows = read_training_set(set);
    Settings options = read_settings(settings);
    if (kind.strictlyEquals(val("pair"))) {
      trainer_.emplace(std::move(rows), std::move(options), cache_share);
    } else if (kind.strictlyEquals(val("folds"))) {
      folds_.emplace(std::move(rows), std::move(options), cache_share);
    } else if (kind.strictlyEquals(val("leaveOneOut"))) {
      leave_one_out_.emplace(std::move(rows), std::move(options), cache_share);
    } else {
      pocket_.emplace(std::move(rows), options.seed);
    }
  }

  [[nodiscard]] val preparation() const { return trainer_ ? write_preparation(*trainer_) : val::undefined(); }

  /// A fit that has paused at an iterate goes on instead.
  void start(const val& input) {
    if (!job_ || job_->done()) budget_.start(job_.emplace(run(input)));
  }

  /// The outcome, once there is one.
  val advance(double work) {
    budget_.advance(work);
    return std::exchange(outcome_, val::undefined());
  }

  void stop() { budget_.stop(); }

  [[nodiscard]] val progress() const { return write_progress(progress_); }

 private:
  Task<> run(val input) {
    if (trainer_) {
      PairTask task = read_task(input);
      if (input["isStepwise"].isTrue()) {
        task.on_iterate = [&](const PairFit& iterate) { outcome_ = write_fit(task, iterate, false); };
      }
      outcome_ = write_fit(task, co_await trainer_->fit(task, progress_, budget_), true);
    } else if (folds_) {
      outcome_ = write_folds(co_await folds_->fit(read_fold_task(input), progress_, budget_));
    } else if (leave_one_out_) {
      const auto part = input["part"].as<Index>();
      outcome_ = write_left_out(co_await leave_one_out_->run(part, input["parts"].as<Index>(), progress_, budget_));
    } else if (pocket_) {
      outcome_ = write_pocket(co_await pocket_->fit(budget_));
    }
  }

  std::optional<Trainer> trainer_;
  std::optional<FoldFitter> folds_;
  std::optional<LeaveOneOut> leave_one_out_;
  std::optional<Pocket> pocket_;
  Budget budget_;
  Progress progress_;
  val outcome_;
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
  function("Session_new", &create<Session, val, val, val, double>);
  function("Session_preparation", &call<Session, &Session::preparation>);
  function("Session_start", &call<Session, &Session::start, val>);
  function("Session_advance", &call<Session, &Session::advance, double>);
  function("Session_stop", &call<Session, &Session::stop>);
  function("Session_progress", &call<Session, &Session::progress>);
  function("Session_delete", &destroy<Session>);

  function("Predictor_new", +[](const val& classifier) { return create<Classifier>(read_classifier(classifier)); });
  function("Predictor_predict", &call<Classifier, &predict, val, val>);
  function("Predictor_delete", &destroy<Classifier>);

  function("heapBytes", &heap_bytes);
}

}  // namespace softmargin::wasm
