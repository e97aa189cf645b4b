// All that JavaScript sees of the engine. web/engine/bindings.ts has the types, and says what each call does.
#include <emscripten/bind.h>
#include <emscripten/heap.h>
#include <functional>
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
  static std::unique_ptr<Session> for_pairs(const val& set, const val& settings, double cache_share) {
    const auto prepared = std::make_shared<PreparedSet>(read_training_set(set), read_settings(settings), cache_share);
    auto session = std::make_unique<Session>(
        [prepared](Session& self, val input) { return self.fit_pair(*prepared, std::move(input)); });
    session->preparation_ = write_preparation(*prepared);
    return session;
  }

  static std::unique_ptr<Session> for_folds(const val& set, const val& options, double cache_share) {
    const Settings settings = read_settings(options);
    const auto fitter = std::make_shared<FoldFitter>(read_training_set(set), settings, cache_share);
    return std::make_unique<Session>([fitter, settings](Session& self, const val& input) {
      return self.end_with(fitter->fit(read_fold_request(input, settings), self.progress_, self.budget_), write_folds);
    });
  }

  static std::unique_ptr<Session> for_leave_one_out(const val& set, const val& settings, double cache_share) {
    const auto method = std::make_shared<LeaveOneOut>(read_training_set(set), read_settings(settings), cache_share);
    return std::make_unique<Session>([method](Session& self, const val& input) {
      return self.end_with(
          method->run(input["part"].as<Index>(), input["parts"].as<Index>(), self.progress_, self.budget_),
          write_left_out);
    });
  }

  static std::unique_ptr<Session> for_pocket(const val& set, const val& settings, double /*cache_share*/) {
    const auto pocket = std::make_shared<Pocket>(read_training_set(set), read_settings(settings).seed);
    return std::make_unique<Session>([pocket](Session& self, const val& /*input*/) {
      return self.end_with(pocket->fit(self.budget_), write_pocket);
    });
  }

  explicit Session(std::function<Job<>(Session&, val)> make_job) : make_job_(std::move(make_job)) {}

  [[nodiscard]] val preparation() const { return preparation_; }

  /// A fit that has paused at an iterate goes on instead.
  void start(const val& input) {
    if (!job_ || job_->done()) budget_.start(job_.emplace(make_job_(*this, input)));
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
  template <class Result>
  Job<> end_with(Job<Result> job, val (*write)(const Result&)) {
    ending_ = write(co_await job);
  }

  Job<> fit_pair(PreparedSet& set, val input) {
    const FitRequest request = read_fit_request(input);
    co_await set.map_to_landmarks(budget_);
    const auto show = [&](const Fit& iterate) { ending_ = write_fit(request.pair, iterate, false); };
    Job<Fit> job = input["isStepwise"].isTrue() ? fit_step_by_step(set, request, show, progress_, budget_)
                                                : fit(set, request, progress_, budget_);
    ending_ = write_fit(request.pair, co_await job, true);
  }

  std::function<Job<>(Session&, val)> make_job_;
  val preparation_;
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
      .class_function("pair", &Session::for_pairs)
      .class_function("folds", &Session::for_folds)
      .class_function("leaveOneOut", &Session::for_leave_one_out)
      .class_function("pocket", &Session::for_pocket)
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
