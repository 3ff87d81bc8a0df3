// How searches and caches keep within the memory that is really there, as in a container. Each
// leaves as much free as it takes. Measuring reads several files, so small amounts go unmeasured.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "lookup/os/machine.hpp"

namespace tilebase {

inline constexpr std::uint64_t unmeasured_bytes = 4 << 20;

// For something that grows little by little. Safe to use from many threads.
class GrowthLimit {
 public:
  explicit GrowthLimit(std::uint64_t most_bytes)
      : most_(most_bytes), allowed_(std::min(most_bytes, unmeasured_bytes)) {}

  // Whether it may have so many bytes in all. Once memory has been short, it grows no more.
  bool allows(std::uint64_t bytes) {
    if (bytes <= allowed_.load(std::memory_order_relaxed)) return true;
    if (bytes > most_) return false;
    const bool has_room = available_memory() >= bytes;
    if (has_room) allowed_ = std::min<std::uint64_t>(most_, bytes + bytes / 8);
    if (!has_room) most_ = allowed_.load();
    return has_room;
  }

 private:
  std::atomic<std::uint64_t> most_;
  std::atomic<std::uint64_t> allowed_;
};

}  // namespace tilebase
