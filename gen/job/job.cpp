#include "tilebase/gen/job.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "gen/job/peers.hpp"
#include "lookup/os/machine.hpp"

#ifdef __EMSCRIPTEN__
#include "gen/job/serial_arena.hpp"
#else
#include "gen/job/arena.hpp"
#endif

namespace tilebase {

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
  const auto run = [&](std::uint64_t range) {
    poll();
    work(range * grain, std::min(count, (range + 1) * grain));
  };
  if (threads() == 1) {
    for (std::uint64_t range = 0; range < ranges; ++range) run(range);
    return;
  }
  arena().for_each(ranges, run);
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
  arena().in_order(*this, count, make, use);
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
