#include "tilebase/gen/job.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <string>
#include <system_error>
#include <utility>

#include "gen/job/peers.hpp"
#include "lookup/os/machine.hpp"
#include "lookup/os/thread.hpp"

namespace tilebase {
namespace {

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

}  // namespace

// oneTBB aborts if it cannot start a worker. So every place in this arena is kept for threads that
// are started here, where a failure can be caught.
class Job::Arena {
 public:
  explicit Arena(int threads) : tasks_(threads, threads) {
    tasks_.initialize();
    try {
      while (std::ssize(helpers_) + 1 < threads) helpers_.emplace_back(tasks_);
    } catch (const std::system_error& error) {
      throw SystemError({.cause = "cannot start more than " + std::to_string(helpers_.size() + 1) +
                                  " of " + std::to_string(threads) +
                                  " threads: " + error.code().message(),
                         .advice = "ask for fewer, or raise the limits on memory and processes",
                         .code = Code::no_room});
    }
  }

  tbb::task_arena& tasks() { return tasks_; }

 private:
  // A thread that waits in an arena runs its tasks meanwhile. This one waits for a task that is
  // never run, until that is destroyed.
  class Helper {
   public:
    explicit Helper(tbb::task_arena& tasks) : unfinished_(group_.defer([] {})) {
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
  std::deque<Helper> helpers_;
};

Job::Job(JobOptions options) : options_(std::move(options)) {
  if (options_.threads < 0 || options_.threads > max_threads) {
    throw InputError("the number of threads must be 1 to " + std::to_string(max_threads));
  }
  if (options_.peers == nullptr) options_.peers = &no_peers;
  if (options_.threads == 0) {
    options_.threads = std::min(max_threads, usable_cores("/", peers().count_on_this_machine()));
  }
}

Job::~Job() = default;

void Job::poll() const {
  const bool is_stopped =
      options_.stop != nullptr && options_.stop->load(std::memory_order_relaxed);
  if (is_stopped || options_.deadline.has_passed()) throw Interrupted();
}

Job::Arena& Job::arena() {
  if (!arena_) arena_ = std::make_unique<Arena>(threads());
  return *arena_;
}

void Job::for_ranges(std::uint64_t count, std::uint64_t grain, const RangeWork& work) {
  const std::uint64_t share = threads() > 1 ? count / (std::uint64_t{4} * threads()) : count;
  grain = std::max<std::uint64_t>(1, std::min(grain, share));
  const std::uint64_t ranges = (count + grain - 1) / grain;
  ranges_run_ += ranges;
  const auto run = [&](std::uint64_t range) {
    poll();
    work(range * grain, std::min(count, (range + 1) * grain));
  };
  if (threads() == 1) {
    for (std::uint64_t range = 0; range < ranges; ++range) run(range);
    return;
  }
  FirstFailure failure;
  const auto guarded = [&](std::uint64_t range) { failure.guard([&] { run(range); }); };
  arena().tasks().execute([&] { tbb::parallel_for(std::uint64_t{0}, ranges, guarded); });
  failure.rethrow();
}

void Job::in_order(std::uint64_t count, const ItemWork& make, const ItemWork& use) {
  if (threads() == 1) {
    for (std::uint64_t item = 0; item < count; ++item) {
      poll();
      make(item, 0);
      use(item, 0);
    }
    return;
  }
  // Items leave in order and at most slots() are under way, so item % slots() is always free.
  std::uint64_t next = 0;
  FirstFailure failure;
  const auto take = [&](tbb::flow_control& flow) {
    failure.guard([&] { poll(); });
    if (next == count || failure.has_failed()) flow.stop();
    return next++;
  };
  const auto made = [&](std::uint64_t item) {
    failure.guard([&] { make(item, item % slots()); });
    return item;
  };
  const auto used = [&](std::uint64_t item) { failure.guard([&] { use(item, item % slots()); }); };
  using Mode = tbb::filter_mode;
  arena().tasks().execute([&] {
    tbb::parallel_pipeline(
        slots(), tbb::make_filter<void, std::uint64_t>(Mode::serial_in_order, take) &
                     tbb::make_filter<std::uint64_t, std::uint64_t>(Mode::parallel, made) &
                     tbb::make_filter<std::uint64_t, void>(Mode::serial_in_order, used));
  });
  failure.rethrow();
}

void Job::report(const Progress& progress) const {
  if (options_.on_progress) options_.on_progress(progress);
}

void Job::report(std::string_view phase, std::uint64_t done, std::uint64_t total) const {
  report({phase, -1, done, total, static_cast<double>(done) / static_cast<double>(total)});
}

void Job::note(const std::string& text) const {
  if (options_.on_note) options_.on_note(text);
}

}  // namespace tilebase
