// A thread that is joined when it is destroyed. libc++ 19 has no std::jthread.
#pragma once

#include <thread>

namespace tilebase {

class JoiningThread : public std::thread {
 public:
  using std::thread::thread;

  JoiningThread() = default;
  JoiningThread(JoiningThread&&) = default;
  JoiningThread& operator=(JoiningThread&&) = default;  // only onto one that is not running
  ~JoiningThread() {
    if (joinable()) join();
  }
};

}  // namespace tilebase
