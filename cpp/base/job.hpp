// Every long computation is a coroutine that pays for its work from a Budget, and pauses when the budget is spent:
//
//     Job<> update(Budget& budget) {
//       for (...) co_await budget.spend(do_one_piece());
//     }
//
// So the code reads straight down, while its caller gets progress, cancellation and time limits between slices.
// Destroying a paused job frees all that it held.
#pragma once

#include <coroutine>
#include <cstdlib>
#include <utility>

#include "base/numbers.hpp"

namespace softmargin {

namespace detail {

template <class Result>
struct ReturnValue {
  void return_value(Result returned) { result = std::move(returned); }
  Result take() { return std::move(result); }
  Result result{};
};

template <>
struct ReturnValue<void> {
  void return_void() {}
  void take() {}
};

}  // namespace detail

/// A computation that can pause. It starts when it is awaited, or when a Budget starts it.
template <class Result = void>
class [[nodiscard]] Job : public std::suspend_always {
 public:
  struct promise_type : detail::ReturnValue<Result> {
    struct ResumeCaller : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> finished) noexcept {
        return finished.promise().caller;
      }
    };

    Job get_return_object() { return Job(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    // The WebAssembly is built without exceptions. Natively, one from an allocation or a user's kernel reaches the
    // caller.
#ifdef __cpp_exceptions
    void unhandled_exception() { throw; }
#else
    void unhandled_exception() { std::abort(); }
#endif

    std::coroutine_handle<> caller = std::noop_coroutine();
  };

  Job(Job&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  Job& operator=(Job&&) = delete;
  // This and `await_suspend` serve every `co_await`, and copies of them would add 2 KB to the download.
  [[gnu::noinline]] ~Job() {
    if (handle_) handle_.destroy();
  }

  [[nodiscard]] bool done() const { return handle_.done(); }

  // A job that never pauses is a plain call. WASM has no tail calls to rely on, so only a paused one resumes its
  // caller, which keeps the stack as shallow as the nesting.
  [[gnu::noinline]] bool await_suspend(std::coroutine_handle<> caller) {
    handle_.resume();
    handle_.promise().caller = caller;
    return !done();
  }
  Result await_resume() { return handle_.promise().take(); }

 private:
  friend class Budget;
  explicit Job(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

/// Meters work in units of roughly a nanosecond. It decides when a job pauses, and only under a time limit what the job
/// computes.
class Budget {
 public:
  class Payment : public std::suspend_always {
   public:
    explicit Payment(Budget& budget) : budget_(&budget) {}
    [[nodiscard]] bool await_ready() const { return budget_->left_ > 0; }
    void await_suspend(std::coroutine_handle<> payer) const { budget_->paused_ = payer; }

   private:
    Budget* budget_;
  };

  [[nodiscard, gnu::noinline]] Payment spend(double work) {
    left_ -= work;
    return Payment(*this);
  }

  /// Ends the slice, whatever is left of it.
  [[nodiscard]] Payment pause() {
    left_ = 0;
    return Payment(*this);
  }

  /// Makes `job` the one that `advance` runs. It must outlive those calls.
  template <class Result>
  void start(Job<Result>& job) {
    paused_ = job.handle_;
    before_stop_ = kInfinity;
  }

  /// Runs the job until it has done `work` or is finished.
  void advance(double work) {
    left_ = work;
    if (paused_) std::exchange(paused_, nullptr).resume();
  }

  /// Runs a job from start to end.
  template <class Result>
  Result finish(Job<Result> job) {
    start(job);
    while (!job.done()) advance(kInfinity);
    return job.await_resume();
  }

  /// Asks every job on this budget to wrap up with what it has.
  void stop() { stopped_ = true; }
  [[nodiscard]] bool stopped() const { return stopped_; }

  /// Tells the job under way how much more work it can do before it will be stopped.
  void expect_stop_after(double work) { before_stop_ = work; }

  /// A job should put off no more than this of the work that a stop would not spare it. It is infinite with no limit.
  [[nodiscard]] double work_before_stop() const { return stopped_ ? 0 : before_stop_; }

 private:
  double left_ = 0;
  double before_stop_ = kInfinity;
  bool stopped_ = false;
  std::coroutine_handle<> paused_;
};

}  // namespace softmargin
