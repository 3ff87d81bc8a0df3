// The threads of a job that has more than one.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <deque>
#include <exception>
#include <string>
#include <system_error>

#include "lookup/os/thread.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {

// Carries an exception around oneTBB, which may be built on another C++ library than we are, and
// would then abort.
class FirstFailure {
 public:
  // Skips the work once any has failed.
  template <class Work>
  void guard(const Work& work) noexcept {
    try {
      if (!has_failed_) work();
    } catch (...) {
      if (!has_failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  bool has_failed() const { return has_failed_; }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::atomic<bool> has_failed_ = false;
  std::exception_ptr failure_;
};

// oneTBB schedules all the work, but starts none of the threads. Its own workers start each other,
// and abort the process if one cannot, as under a limit on memory or processes. They also outlive
// the job, and a later fork would inherit a pool with no threads in it.
class Job::Arena {
 public:
  explicit Arena(int threads) : tasks_(threads, threads) {
    tasks_.initialize();
    try {
      while (std::ssize(workers_) + 1 < threads) workers_.emplace_back(tasks_);
    } catch (const std::system_error& error) {
      throw SystemError({.cause = "cannot start more than " + std::to_string(workers_.size() + 1) +
                                  " of " + std::to_string(threads) +
                                  " threads: " + error.code().message(),
                         .advice = "ask for fewer, or raise the limits on memory and processes",
                         .code = Code::no_room});
    }
  }

  template <class Work>
  void for_each(std::uint64_t count, const Work& work) {
    FirstFailure failure;
    const auto guarded = [&](std::uint64_t item) { failure.guard([&] { work(item); }); };
    tasks_.execute([&] { tbb::parallel_for(std::uint64_t{0}, count, guarded); });
    failure.rethrow();
  }

  // Items leave in order and at most slots() are under way, so item % slots() is always free.
  void in_order(const Job& job, std::uint64_t count, const ItemWork& make, const ItemWork& use) {
    std::uint64_t next = 0;
    FirstFailure failure;
    const auto take = [&](tbb::flow_control& flow) {
      failure.guard([&] { job.poll(); });
      if (next == count || failure.has_failed()) flow.stop();
      return next++;
    };
    const auto made = [&](std::uint64_t item) {
      failure.guard([&] { make(item, item % job.slots()); });
      return item;
    };
    const auto used = [&](std::uint64_t item) {
      failure.guard([&] { use(item, item % job.slots()); });
    };
    using Mode = tbb::filter_mode;
    tasks_.execute([&] {
      tbb::parallel_pipeline(
          job.slots(), tbb::make_filter<void, std::uint64_t>(Mode::serial_in_order, take) &
                           tbb::make_filter<std::uint64_t, std::uint64_t>(Mode::parallel, made) &
                           tbb::make_filter<std::uint64_t, void>(Mode::serial_in_order, used));
    });
    failure.rethrow();
  }

 private:
  // A thread that waits in an arena runs its tasks meanwhile. This one waits for a task that is
  // never run, until that is destroyed.
  class Worker {
   public:
    explicit Worker(tbb::task_arena& tasks) : unfinished_(group_.defer([] {})) {
      thread_ = JoiningThread([this, &tasks] {
        try {
          tasks.execute([&] { group_.wait(); });
        } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
          // It could not enter, and the others do its share.
        }
      });
    }

   private:
    // Destroyed from the last: the wait ends, and then the thread is joined.
    tbb::task_group group_;
    JoiningThread thread_;
    tbb::task_handle unfinished_;
  };

  tbb::task_arena tasks_;
  std::deque<Worker> workers_;
};

}  // namespace tilebase
