#include "lookup/program/signals.hpp"

#include <poll.h>
#include <unistd.h>

#include <memory>

#include "lookup/program/program.hpp"

namespace tilebase::cli {
namespace {

std::atomic<bool> stop_asked = false;
std::atomic<int> stop_signal = 0;
std::atomic<bool> is_printing = false;

void ask_to_stop(int number) {
  stop_signal = number;
  stop_asked = true;
  if (!is_printing) return;
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

const std::atomic<bool>& stop_flag() { return stop_asked; }

int take_stop_signal() {
  stop_asked = false;
  return stop_signal.exchange(0);
}

SignalCatcher::SignalCatcher(std::initializer_list<int> signals) {
  struct sigaction action {};
  action.sa_handler = ask_to_stop;
  action.sa_flags = SA_RESTART;
  for (const int number : signals) {
    struct sigaction& before = before_.emplace_back(number, action).second;
    sigaction(number, nullptr, &before);
    // Under nohup, a hang-up must stay ignored.
    if (number != SIGHUP || before.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

SignalCatcher::~SignalCatcher() {
  for (const auto& [number, before] : before_) sigaction(number, &before, nullptr);
}

void print_unless_stopped(std::string_view text) {
  is_printing = true;
  const std::shared_ptr<void> at_exit(nullptr, [](void*) { is_printing = false; });
  if (stop_asked) throw Interrupted();
  print(text);
}

void print_aside_unless_stuck(std::string_view text) {
  constexpr int milliseconds_between_looks = 50;
  pollfd wanted{STDERR_FILENO, POLLOUT, 0};
  while (poll(&wanted, 1, milliseconds_between_looks) <= 0) {
    if (stop_asked) return;
  }
  print_aside(text);
}

}  // namespace tilebase::cli
