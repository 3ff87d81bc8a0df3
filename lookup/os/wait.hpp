// Time as it passes.
#pragma once

#include <chrono>
#include <thread>

#include "tilebase/lookup/deadline.hpp"

namespace tilebase {

// Since some moment in the past.
inline double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// False if the deadline comes first. It naps, since a deadline's stop flag can wake nobody.
template <class IsDone>
bool wait_until(const Deadline& deadline, const IsDone& is_done) {
  while (!is_done()) {
    if (deadline.has_passed()) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

}  // namespace tilebase
