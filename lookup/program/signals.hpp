// How a signal stops a program's work, and not the program at once.
#pragma once

#include <atomic>
#include <csignal>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

namespace tilebase::cli {

// For the `stop` of the libraries' options. It is true once a signal has been caught.
const std::atomic<bool>& stop_flag();

// That signal, which is then forgotten; 0 if none has come.
int take_stop_signal();

// While it exists, these signals only set the flag.
class SignalCatcher {
 public:
  explicit SignalCatcher(std::initializer_list<int> signals);
  SignalCatcher(const SignalCatcher&) = delete;
  SignalCatcher& operator=(const SignalCatcher&) = delete;
  ~SignalCatcher();

 private:
  std::vector<std::pair<int, struct sigaction>> before_;
};

// Output may be a pipe that nobody reads, and a stop must not wait for it. A signal during the
// first of these ends the program, so no temporary may exist then; it throws Interrupted if one has
// come.
void print_unless_stopped(std::string_view text);
void print_aside_unless_stuck(std::string_view text);

}  // namespace tilebase::cli
