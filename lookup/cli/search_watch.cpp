#include "lookup/cli/search_watch.hpp"

#include <unistd.h>

#include <csignal>
#include <mutex>
#include <utility>

#include "lookup/program/program.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";

std::atomic<bool> interrupted = false;

std::mutex mutex;  // guards all below
int watches = 0;
bool line_is_shown = false;
struct sigaction usual_action;

void show_bound(int bound) {
  const std::string text =
      "searching: at least " + counted(bound, "move") + "; Ctrl-C gives the best so far";
  const std::lock_guard lock(mutex);
  line_is_shown = true;
  print_aside(std::string(clear_line) + text.substr(0, canvas_of(STDERR_FILENO).width - 1));
}

}  // namespace

void watch_searches(SolverOptions& options) {
  options.stop = &interrupted;
  if (isatty(STDERR_FILENO) != 0) options.on_bound = show_bound;
}

void SearchWatch::begin() {
  const std::lock_guard lock(mutex);
  if (watches++ > 0) return;
  struct sigaction action {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, &usual_action);
}

void SearchWatch::end() {
  const std::lock_guard lock(mutex);
  if (std::exchange(line_is_shown, false)) print_aside(clear_line);
  if (--watches == 0) sigaction(SIGINT, &usual_action, nullptr);
}

bool was_interrupted() { return interrupted; }
void forget_interruption() { interrupted = false; }

}  // namespace tilebase::cli
