// The store of a process that holds only a part of each plane. While its own chunks are expanded,
// a Border brings them what their neighbours on other peers have.
#pragma once

#include <atomic>

#include "gen/sweep/border.hpp"
#include "gen/sweep/memory_store.hpp"

namespace tilebase {

class PeerStore final : public MemoryStore {
 public:
  PeerStore(const Space& space, const Share& share, DepthCode code, const Kernels& kernels,
            Job& job)
      : MemoryStore(space, share, code, kernels, job), border_(space, share, kernels, job) {}

 private:
  std::uint64_t take_step(const Step& step, Expander& expander) override {
    std::atomic<std::uint64_t> found = 0;
    const auto expand_own = [&](std::uint64_t begin, std::uint64_t end) {
      found += expander.expand(step, begin, end);
    };
    // This may come before the chunk's own visit or after it.
    const auto take = [&](const Border::Label& label, const Word* bits) {
      const std::size_t slot = step.share.slot(label.plane, label.index);
      if (step.missing[slot] == 0) return;
      step.catch_up(slot);
      ChunkBuffer fresh;
      Upcoming none;
      found.fetch_add(step.absorb(slot, {&bits, 1}, fresh, none), std::memory_order_relaxed);
    };
    border_.exchange({step.planes, {&step.from, 1}, step.was_changed}, expand_own, take);
    return found;
  }

  Border border_;
};

}  // namespace tilebase
