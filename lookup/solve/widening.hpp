// Ever wider beams, for as long as there is time.
#pragma once

#include <algorithm>
#include <cmath>

#include "lookup/os/lock_free.hpp"
#include "lookup/os/memory.hpp"
#include "tilebase/lookup/deadline.hpp"
#include "tilebase/lookup/move.hpp"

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
    width_ = std::max(narrowest_beam, static_cast<int>(bytes / bytes_a_node));
  }

  int width() const { return width_; }

 private:
  static inline constinit UseCount megabytes_asked;

  UseCount::Use use_;
  int width_;
};

// Calls pass(width), which may shorten `best`, until that meets the lower bound or no wider pass
// would end in time.
template <class Pass>
void widen(const Path& best, int bound, int widest, const Deadline& deadline, const Pass& pass) {
  constexpr int growth = 8;
  constexpr double untimed_boards = 1e6;  // in the widest pass, when there is no time limit
  constexpr double share_of_time = 0.75;  // a pass that is cut short is mostly wasted
  for (int width = narrowest_beam; std::ssize(best) > bound && !deadline.has_passed();) {
    const double seconds_before = deadline.seconds_left();
    pass(width);
    const double seconds = deadline.seconds_left();
    const double affordable = std::min<double>(
        widest, std::isinf(seconds) ? untimed_boards / std::ssize(best)
                                    : width * share_of_time * seconds / (seconds_before - seconds));
    // Narrow passes only time the machine and give a path to fall back on, so the last gets the
    // most.
    const int wider =
        affordable > 2.0 * growth * width ? growth * width : static_cast<int>(affordable);
    if (wider <= width) break;
    width = wider;
  }
}

}  // namespace tilebase
