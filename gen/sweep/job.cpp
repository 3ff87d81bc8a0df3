#include "tilebase/gen/sweep/job.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "tilebase/lookup/puzzle/error.hpp"

namespace tilebase {

namespace {

// Ranks that are not bound to cores of their own divide the machine's among them.
int default_threads(const Peers& peers) {
  const int allowed = tbb::info::default_concurrency();
  if (peers.count_on_this_machine() == 1) return allowed;
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  return std::clamp(cores / peers.count_on_this_machine(), 1, allowed);
}

}  // namespace

struct Job::Arena {
  explicit Arena(int threads) : tasks(threads) {
    // An arena alone gets no more workers than there are cores.
    if (threads > tbb::info::default_concurrency()) {
      limit.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
  }

  std::optional<tbb::global_control> limit;
  tbb::task_arena tasks;
};

Job::Job(JobOptions options) : options_(std::move(options)) {
  if (options_.threads < 0 || options_.threads > max_threads) {
    throw InputError("the number of threads must be 1 to " + std::to_string(max_threads));
  }
  if (options_.threads == 0) options_.threads = default_threads(peers());
  if (options_.kernels == nullptr) options_.kernels = supported_kernels().front();
  if (options_.threads > 1) arena_ = std::make_unique<Arena>(options_.threads);
}

Job::~Job() = default;

void Job::for_ranges(std::uint64_t count, std::uint64_t grain, const RangeWork& work) {
  const std::uint64_t share = arena_ ? count / (std::uint64_t{4} * threads()) : count;
  grain = std::max<std::uint64_t>(1, std::min(grain, share));
  const std::uint64_t ranges = (count + grain - 1) / grain;
  ranges_run_ += ranges;
  const auto run = [&](std::uint64_t range) {
    poll();
    work(range * grain, std::min(count, (range + 1) * grain));
  };
  if (!arena_) {
    for (std::uint64_t range = 0; range < ranges; ++range) run(range);
    return;
  }
  arena_->tasks.execute([&] { tbb::parallel_for(std::uint64_t{0}, ranges, run); });
}

void Job::in_order(std::uint64_t count, const ItemWork& make, const ItemWork& use) {
  if (!arena_) {
    for (std::uint64_t item = 0; item < count; ++item) {
      poll();
      make(item, 0);
      use(item, 0);
    }
    return;
  }
  // Items leave in order and at most slots() are under way, so item % slots() is always free.
  std::uint64_t next = 0;
  const auto take = [&](tbb::flow_control& flow) {
    poll();
    if (next == count) flow.stop();
    return next++;
  };
  const auto made = [&](std::uint64_t item) {
    make(item, item % slots());
    return item;
  };
  const auto used = [&](std::uint64_t item) { use(item, item % slots()); };
  using Mode = tbb::filter_mode;
  arena_->tasks.execute([&] {
    tbb::parallel_pipeline(
        slots(), tbb::make_filter<void, std::uint64_t>(Mode::serial_in_order, take) &
                     tbb::make_filter<std::uint64_t, std::uint64_t>(Mode::parallel, made) &
                     tbb::make_filter<std::uint64_t, void>(Mode::serial_in_order, used));
  });
}

void Job::poll() const {
  if (options_.stop != nullptr && options_.stop->load(std::memory_order_relaxed)) {
    throw Interrupted();
  }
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
