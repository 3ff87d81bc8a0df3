// When long work must give up: at a time, or when its caller asks.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <limits>

#include "tilebase/lookup/error.hpp"

namespace tilebase {

class Deadline {
 public:
  // So many seconds from now; 0 is never. It also passes once `*stop` is true.
  explicit Deadline(double seconds = 0, const std::atomic<bool>* stop = nullptr)
      : end_(seconds > 0 ? now() + seconds : std::numeric_limits<double>::infinity()),
        stop_(stop) {}

  // For work that has nothing to show until it ends.
  void throw_if_stopped() const {
    if (is_stopped()) throw Interrupted();
  }

  bool is_stopped() const { return stop_ != nullptr && stop_->load(std::memory_order_relaxed); }

  // Infinite if there is no limit, and 0 once it has passed.
  double seconds_left() const {
    return is_stopped() ? 0 : std::isinf(end_) ? end_ : std::max(0.0, end_ - now());
  }

  bool has_passed() const { return seconds_left() == 0; }

  // The same, but no later than so many seconds from now.
  Deadline within(double seconds) const {
    Deadline sooner = *this;
    sooner.end_ = std::min(end_, now() + seconds);
    return sooner;
  }

 private:
  static double now() {
    const auto since_start = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(since_start).count();
  }

  double end_;
  const std::atomic<bool>* stop_;
};

}  // namespace tilebase
