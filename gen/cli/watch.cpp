#include "tilebase/gen/cli/watch.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "tilebase/lookup/cli/program.hpp"

namespace tilebase::cli {
namespace {

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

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

// Standard error too may be a pipe that nobody reads, and a stop must not wait for it.
void print_aside_unless_stuck(std::string_view text) {
  constexpr int milliseconds_between_looks = 50;
  pollfd wanted{STDERR_FILENO, POLLOUT, 0};
  while (poll(&wanted, 1, milliseconds_between_looks) <= 0) {
    if (stop_asked) return;
  }
  print_aside(text);
}

class SignalCatcher {
 public:
  SignalCatcher() {
    for (std::size_t at = 0; at < stop_signals.size(); ++at) {
      before_[at] = std::signal(stop_signals[at], ask_to_stop);
      // Under nohup, a hang-up must stay ignored.
      if (stop_signals[at] == SIGHUP && before_[at] == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
    }
  }
  SignalCatcher(const SignalCatcher&) = delete;
  SignalCatcher& operator=(const SignalCatcher&) = delete;
  ~SignalCatcher() {
    for (std::size_t at = 0; at < stop_signals.size(); ++at) {
      std::signal(stop_signals[at], before_[at]);
    }
    if (stop_asked) std::raise(stop_signal);
  }

 private:
  std::array<void (*)(int), stop_signals.size()> before_{};
};

std::string time_in_words(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

std::string figures_of(const Progress& progress, const Progress& origin, double seconds) {
  std::string text = fmt::format("{:3.0f}%", 100 * progress.fraction);
  if (progress.depth >= 0) text += fmt::format(", depth {}", progress.depth);
  const double rate = static_cast<double>(progress.done - origin.done) / seconds;
  text += rate < 1e6 ? fmt::format(", {:.0f} states/s", rate)
                     : fmt::format(", {:.0f} M states/s", rate / 1e6);
  const double gained = progress.fraction - origin.fraction;
  if (gained < 0.03) return text;
  return text + ", " + time_in_words(seconds * (1 - progress.fraction) / gained) + " left";
}

}  // namespace

ProgressDisplay::ProgressDisplay() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressDisplay::~ProgressDisplay() {
  if (drawn_) print_aside_unless_stuck("\r\x1b[K");
}

void ProgressDisplay::show(const Progress& progress) {
  const Clock::time_point now = Clock::now();
  if (progress.phase != phase_) {
    const bool resumed = progress.phase == "sweep" && progress.depth > 1;
    origin_ = resumed ? progress : Progress{};
    phase_start_ = resumed ? now : last_report_;
    if (resumed) last_shown_ = now;
  }
  phase_ = progress.phase;
  last_report_ = now;
  if (now - last_shown_ < std::chrono::milliseconds(on_terminal_ ? 100 : 2000)) return;
  last_shown_ = now;
  const std::string figures =
      figures_of(progress, origin_, std::chrono::duration<double>(now - phase_start_).count());
  if (!on_terminal_) {
    print_aside_unless_stuck(phase_ + ": " + figures + "\n");
    return;
  }
  const int width = canvas_of(STDERR_FILENO).width - 1;
  const int room = std::clamp(width - 58, 0, 30);
  const auto filled = static_cast<int>(room * progress.fraction);
  const std::string bar =
      room < 5 ? "" : "[" + std::string(filled, '#') + std::string(room - filled, '-') + "] ";
  print_aside_unless_stuck("\r" + fmt::format("{:<6} {}{}", phase_, bar, figures).substr(0, width) +
                           "\x1b[K");
  drawn_ = true;
}

void ProgressDisplay::note(const std::string& text) {
  print_aside_unless_stuck((std::exchange(drawn_, false) ? "\r\x1b[K" : "") + text + "\n");
}

void run_watched(int threads, const std::function<void(Job&)>& work) {
  run_watched(JobOptions{threads}, work);
}

void run_watched(JobOptions options, const std::function<void(Job&)>& work) {
  const SignalCatcher catcher;
  ProgressDisplay display;
  const bool shown = options.peers->is_first();
  options.on_progress = [&](const Progress& progress) {
    if (shown) display.show(progress);
  };
  options.on_note = [&](const std::string& text) {
    if (shown) display.note(text);
  };
  options.stop = &stop_asked;
  Job job(std::move(options));
  work(job);
}

void print_watched(std::string_view text) {
  is_printing = true;
  if (stop_asked) throw Interrupted();
  print(text);
  is_printing = false;
}

const std::atomic<bool>& stop_flag() { return stop_asked; }

}  // namespace tilebase::cli
