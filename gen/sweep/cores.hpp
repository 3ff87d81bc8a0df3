// Lets more threads be at work than may compute at once. The rest wait for the disk meanwhile,
// which keeps both it and the processor busy with no reading ahead.
#pragma once

#include <condition_variable>
#include <mutex>

namespace tilebase {

class Cores {
 public:
  explicit Cores(int count) : free_(count) {}

  void lock() {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [&] { return free_ > 0; });
    --free_;
  }

  void unlock() {
    const std::lock_guard lock(mutex_);
    ++free_;
    freed_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  int free_;
};

}  // namespace tilebase
