#include "gen/cli/watch.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "gen/cli/output.hpp"
#include "gen/job/peers.hpp"
#include "lookup/program/program.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

std::string states_in_words(double states) {
  if (states < 1e6) return with_decimals(states, 0);
  return states < 1e10 ? with_decimals(states / 1e6, 0) + " M"
                       : with_decimals(states / 1e9, 1) + " G";
}

std::string figures_of(const Progress& progress, const Progress& origin, double seconds) {
  std::string text = "  " + with_decimals(100 * progress.fraction, 0) + "%";
  text.erase(0, text.size() - 4);
  if (progress.depth >= 0)
    text += ", depth " + std::to_string(progress.depth) + ", " +
            states_in_words(static_cast<double>(progress.done)) + " states";
  const double rate = static_cast<double>(progress.done - origin.done) / seconds;
  const char* unit = progress.phase == "draw" ? " draws/s" : " states/s";
  if (progress.depth < 0) text += ", " + states_in_words(rate) + unit;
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

// While it exists, the signals that would end the process only set the stop flag.
struct DeferredSignals {
  ~DeferredSignals() {
    catcher.reset();
    if (const int number = take_stop_signal(); number != 0) std::raise(number);
  }

  std::optional<SignalCatcher> catcher{std::in_place, {SIGINT, SIGTERM, SIGHUP, SIGPIPE}};
};

// The user ran a search and not the generator, so of its options only --tables can be given.
std::string in_terms_of_a_search(const Remedy& remedy) {
  if (remedy.action == Remedy::Action::make_table) return in_program_terms(remedy);
  const bool is_a_folder =
      remedy.action == Remedy::Action::give && remedy.choices.front().setting == Setting::tables;
  return is_a_folder ? "give " + as_options(remedy.choices) : "";
}

}  // namespace

void run_watched(JobOptions options, const std::function<void(Job&)>& work) {
  const DeferredSignals signals;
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

bool make_in_one_line(const TableRequest& request) {
  const DeferredSignals signals;
  const auto start = std::chrono::steady_clock::now();
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  const int step = on_terminal ? 1 : 25;
  int shown = -1;  // per cent, once the line has begun
  // On a terminal the cursor goes back over each figure, for whatever comes next to replace it.
  const auto add = [&](const std::string& text) {
    print_aside_unless_stuck(text + (on_terminal ? "\x1b[K" : ""));
  };
  const auto end_line = [&](const std::string& text) {
    add(" " + text);
    print_aside_unless_stuck("\n");
  };
  const auto on_note = [&](const std::string& text) {
    if (shown >= 0) return end_line(printable(text));
    shown = 0;
    add((on_terminal ? "\r" : "") + printable(text) + ":");
  };
  const auto on_progress = [&](const Progress& progress) {
    const int percent = static_cast<int>(100 * progress.fraction) / step * step;
    if (percent <= shown || percent >= 100) return;
    shown = percent;
    const std::string figure = " " + std::to_string(percent) + "%";
    print_aside_unless_stuck(figure + std::string(on_terminal ? figure.size() : 0, '\b'));
  };
  try {
    generating_provider({.on_progress = on_progress,
                         .stop = &stop_flag(),
                         .on_note = on_note,
                         .wording = in_terms_of_a_search})(request);
  } catch (const Interrupted&) {
    end_line("stopped");
    return false;
  } catch (const SystemError&) {
    return false;
  } catch (const InputError& error) {  // such as a ring that is too deep for a table
    if (shown < 0) throw;
    end_line("no table was made: " + error.message().cause);
    return false;
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  end_line("done in " + with_decimals(taken.count(), 2) + " s");
  return true;
}

}  // namespace tilebase::cli
