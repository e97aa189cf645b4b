// All that JavaScript sees of the engine. web/engine/bindings.ts has the types, and says what each call does.
#include <emscripten/bind.h>
#include <emscripten/heap.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/tune.hpp"
#include "model/decision.hpp"
#include "model/vote.hpp"
#include "wasm/convert.hpp"

namespace softmargin::wasm {

namespace {

/// A trainer whose job is advanced from outside, a slice at a time.
class SlicedTrainer {
 public:
  SlicedTrainer(const val& set, const val& settings, double cache_share)
      : trainer_(read_training_set(set), read_settings(settings), cache_share) {
    trace = [](std::array<double, 9> a) { val::global("TRACE")(copy_out(std::vector(a.begin(), a.end()))); };
    if (const val t = val::global("TUNE"); !t.isUndefined()) std::ranges::copy(copy_in<double>(t), tuning.begin());
  }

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

  val take_fits() {
    if (!val::global("TUNE").isUndefined())
      val::global().set("TALLY", copy_out(std::vector(tally.begin(), tally.end())));
    return std::exchange(fits_, val::array());
  }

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

val predict(const Classifier& classifier, const val& rows, const val& kind) {
  const bool wants_winners = kind.strictlyEquals(val("winner"));
  const bool wants_probabilities = kind.strictlyEquals(val("probability"));
  std::vector<Index> winners;
  std::vector<double> numbers;
  std::optional<Failure> failure;
  decide(classifier, read_matrix(rows), [&](Index row, std::span<const double> decisions) {
    if (failure) return;
    if (!std::ranges::all_of(decisions, [](double decision) { return std::isfinite(decision); })) {
      failure = {Failure::Cause::kernel_overflow, {row}};
    } else if (wants_winners) {
      winners.push_back(winner(classifier, decisions));
    } else if (wants_probabilities) {
      std::ranges::copy(probabilities(classifier, decisions), std::back_inserter(numbers));
    } else {
      std::ranges::copy(decisions, std::back_inserter(numbers));
    }
  });
  if (failure) return write_failure(*failure);
  return wants_winners ? copy_out(winners) : copy_out(numbers);
}

double heap_bytes() { return static_cast<double>(emscripten_get_heap_size()); }

}  // namespace

EMSCRIPTEN_BINDINGS(softmargin) {
  emscripten::class_<SlicedTrainer>("Trainer")
      .constructor<const val&, const val&, double>()
      .function("preparation", &SlicedTrainer::preparation)
      .function("startPairs", &SlicedTrainer::start_pairs)
      .function("advance", &SlicedTrainer::advance)
      .function("stop", &SlicedTrainer::stop)
      .function("progress", &SlicedTrainer::progress)
      .function("failure", &SlicedTrainer::failure)
      .function("takeFits", &SlicedTrainer::take_fits);
  emscripten::class_<Classifier>("Predictor").constructor(&read_classifier).function("predict", &predict);
  emscripten::function("heapBytes", &heap_bytes);
}

}  // namespace softmargin::wasm
