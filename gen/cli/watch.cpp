#include "gen/cli/watch.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "gen/job/peers.hpp"
#include "gen/report/report.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {
namespace {

std::string time_in_words(double seconds) {
  if (seconds < 100) return with_decimals(seconds, 0) + " s";
  return seconds < 6000 ? with_decimals(seconds / 60, 0) + " min"
                        : with_decimals(seconds / 3600, 1) + " h";
}

std::string figures_of(const Progress& progress, const Progress& origin, double seconds) {
  std::string text = "  " + with_decimals(100 * progress.fraction, 0) + "%";
  text.erase(0, text.size() - 4);
  if (progress.depth >= 0) text += ", depth " + std::to_string(progress.depth);
  const double rate = static_cast<double>(progress.done - origin.done) / seconds;
  text += ", " + (rate < 1e6 ? with_decimals(rate, 0) : with_decimals(rate / 1e6, 0) + " M") +
          " states/s";
  const double gained = progress.fraction - origin.fraction;
  if (gained < 0.03) return text;
  return text + ", " + time_in_words(seconds * (1 - progress.fraction) / gained) + " left";
}

// Draws a bar on a terminal, and elsewhere prints a line now and then. A short job shows nothing.
class ProgressDisplay {
 public:
  ~ProgressDisplay() { erase(); }

  void show(const Progress& progress) {
    const Clock::time_point now = Clock::now();
    if (progress.phase != phase_) {
      const bool resumed = progress.phase == "sweep" && progress.depth > 1;
      origin_ = resumed ? progress : Progress{};
      phase_start_ = resumed ? now : last_report_;
      if (resumed) last_shown_ = now;
    }
    phase_ = progress.phase;
    last_report_ = now;
    if (progress.done == progress.total) return erase();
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
    std::string label = phase_;
    label.resize(std::max<std::size_t>(6, label.size()), ' ');
    print_aside_unless_stuck("\r" + (label + " " + bar + figures).substr(0, width) + "\x1b[K");
    drawn_ = true;
  }

  void erase() {
    if (std::exchange(drawn_, false)) print_aside_unless_stuck("\r\x1b[K");
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  bool drawn_ = false;
  std::string phase_;
  Progress origin_;  // where the phase started: not at nothing, if it goes on from a checkpoint
  Clock::time_point phase_start_ = Clock::now();
  Clock::time_point last_report_ = phase_start_;
  Clock::time_point last_shown_ = phase_start_;
};

}  // namespace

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
    display.erase();
    if (shown) print_aside_unless_stuck(text + "\n");
  };
  options.stop = &stop_flag();
  Job job(std::move(options));
  work(job);
}

}  // namespace tilebase::cli
