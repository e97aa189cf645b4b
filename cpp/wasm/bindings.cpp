// All that JavaScript sees of the engine. web/engine/bindings.ts has the types, and says what each call does.
#include <emscripten/bind.h>
#include <emscripten/heap.h>
#include <memory>
#include <optional>
#include <utility>

#include "svm/prediction.hpp"
#include "teaching/steps.hpp"
#include "wasm/read.hpp"
#include "wasm/write.hpp"

namespace softmargin::wasm {

namespace {

/// A training set with the means to run one kind of job on it. The job is advanced from outside, a slice at a time.
class Session {
 public:
  Session(const val& kind, const val& given_set, const val& settings, double cache_share)
      : settings_(read_settings(settings)) {
    TrainingSet set = read_training_set(given_set);
    switch (read_task_kind(kind)) {
      case TaskKind::pair:
        pairs_ = std::make_unique<PreparedSet>(std::move(set), settings_, cache_share);
        break;
      case TaskKind::folds:
        folds_ = std::make_unique<FoldFitter>(std::move(set), settings_, cache_share);
        break;
      case TaskKind::leave_one_out:
        leave_one_out_ = std::make_unique<LeaveOneOut>(std::move(set), settings_, cache_share);
        break;
      case TaskKind::pocket:
        pocket_ = std::make_unique<Pocket>(std::move(set), settings_.seed);
    }
  }

  [[nodiscard]] val preparation() const { return pairs_ ? write_preparation(*pairs_) : val::undefined(); }

  /// A fit that has paused at an iterate goes on instead.
  void start(const val& input) {
    if (!job_ || job_->done()) budget_.start(job_.emplace(run(input)));
  }

  /// How the job ended, once it has.
  val advance(double work) {
    budget_.advance(work);
    return std::exchange(ending_, val::undefined());
  }

  void expect_stop_after(double work) { budget_.expect_stop_after(work); }
  void stop() { budget_.stop(); }

  [[nodiscard]] val progress() const { return write_progress(progress_); }

 private:
  Job<> run(val input) {
    if (folds_) {
      ending_ = write_folds(co_await folds_->fit(read_fold_request(input, settings_), progress_, budget_));
    } else if (leave_one_out_) {
      const auto part = input["part"].as<Index>();
      ending_ = write_left_out(co_await leave_one_out_->run(part, input["parts"].as<Index>(), progress_, budget_));
    } else if (pocket_) {
      ending_ = write_pocket(co_await pocket_->fit(budget_));
    } else {
      const FitRequest request = read_fit_request(input);
      co_await pairs_->map_to_landmarks(budget_);
      const auto show = [&](const Fit& iterate) { ending_ = write_fit(request.pair, iterate, false); };
      Job<Fit> job = input["isStepwise"].isTrue() ? fit_step_by_step(*pairs_, request, show, progress_, budget_)
                                                  : fit(*pairs_, request, progress_, budget_);
      ending_ = write_fit(request.pair, co_await job, true);
    }
  }

  Settings settings_;
  // Only the one of the session's kind is there.
  std::unique_ptr<PreparedSet> pairs_;
  std::unique_ptr<FoldFitter> folds_;
  std::unique_ptr<LeaveOneOut> leave_one_out_;
  std::unique_ptr<Pocket> pocket_;
  Budget budget_;
  qp::Progress progress_;
  val ending_;
  std::optional<Job<>> job_;  // Last, so that it ends before what it refers to.
};

template <auto predict>
val predict_rows(const Predictor& predictor, const val& rows) {
  const auto [numbers, failure] = predict(predictor, read_matrix(rows));
  return failure ? write_failure(*failure) : copy_out(numbers);
}

double heap_bytes() { return static_cast<double>(emscripten_get_heap_size()); }

}  // namespace

EMSCRIPTEN_BINDINGS(softmargin) {
  emscripten::class_<Session>("Session")
      .constructor<const val&, const val&, const val&, double>()
      .function("preparation", &Session::preparation)
      .function("start", &Session::start)
      .function("advance", &Session::advance)
      .function("expectStopAfter", &Session::expect_stop_after)
      .function("stop", &Session::stop)
      .function("progress", &Session::progress);

  emscripten::class_<Predictor>("Predictor")
      .constructor(&read_predictor)
      .function("decision", &predict_rows<predict_decisions>)
      .function("winner", &predict_rows<predict_winners>)
      .function("probability", &predict_rows<predict_probabilities>);

  emscripten::function(
      "splitsShareKernel", +[](const val& settings) { return splits_share_kernel(read_settings(settings)); });
  emscripten::function("heapBytes", &heap_bytes);
}

}  // namespace softmargin::wasm
