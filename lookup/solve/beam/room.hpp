// How wide a beam there is memory for.
#pragma once

#include <algorithm>

#include "lookup/os/lock_free.hpp"
#include "lookup/os/memory.hpp"

namespace tilebase {

inline constexpr int narrowest_beam = 8;

// The memory for one pass, which is narrower than was wanted if memory is short. Threads that start
// together have yet to touch theirs, so each allows for what the others have asked.
class BeamRoom {
 public:
  BeamRoom(int wanted_width, std::uint64_t bytes_a_node)
      : use_(megabytes_asked, static_cast<std::uint32_t>(wanted_width * bytes_a_node >> 20)) {
    std::uint64_t bytes = wanted_width * bytes_a_node;
    if (bytes > unmeasured_bytes) {
      const std::uint64_t available = available_memory();
      const std::uint64_t taken = std::min(available, std::uint64_t{use_.by_others()} << 20);
      bytes = std::clamp((available - taken) / 2, unmeasured_bytes, bytes);
    }
    width_ =
        std::max(std::min(wanted_width, narrowest_beam), static_cast<int>(bytes / bytes_a_node));
  }

  int width() const { return width_; }

 private:
  static inline constinit UseCount megabytes_asked;

  UseCount::Use use_;
  int width_;
};

}  // namespace tilebase
