#include "gen/cli/watch.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "gen/job/peers.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {
namespace {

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
  struct RaiseAtEnd {
    ~RaiseAtEnd() {
      if (const int number = take_stop_signal(); number != 0) std::raise(number);
    }
  } const raise_at_end;
  const SignalCatcher catcher({SIGINT, SIGTERM, SIGHUP, SIGPIPE});
  ProgressDisplay display;
  const bool shown = options.peers == nullptr || options.peers->is_first();
  options.wording = in_program_terms;
  options.on_progress = [&](const Progress& progress) {
    if (shown) display.show(progress);
  };
  options.on_note = [&](const std::string& text) {
    if (shown) display.note(text);
  };
  options.stop = &stop_flag();
  Job job(std::move(options));
  work(job);
}

}  // namespace tilebase::cli
