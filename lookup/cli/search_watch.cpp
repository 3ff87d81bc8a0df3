#include "lookup/cli/search_watch.hpp"

#include <unistd.h>

#include <mutex>
#include <utility>

#include "lookup/program/program.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";

std::mutex mutex;  // guards all below
int watches = 0;
bool line_is_shown = false;
std::optional<SignalCatcher> catcher;

void show_bound(int bound) {
  const std::string text =
      "searching: at least " + counted(bound, "move") + "; Ctrl-C gives the best so far";
  const std::lock_guard lock(mutex);
  line_is_shown = true;
  print_aside(std::string(clear_line) + text.substr(0, canvas_of(STDERR_FILENO).width - 1));
}

}  // namespace

void watch_searches(SolverOptions& options) {
  options.stop = &stop_flag();
  if (isatty(STDERR_FILENO) != 0) options.on_bound = show_bound;
}

SearchWatch::SearchWatch(const Solver& solver) : searches_(!solver.has_table()) {
  if (!searches_) return;
  const std::lock_guard lock(mutex);
  if (watches++ == 0) catcher.emplace({SIGINT});
}

SearchWatch::~SearchWatch() {
  if (!searches_) return;
  const std::lock_guard lock(mutex);
  if (std::exchange(line_is_shown, false)) print_aside(clear_line);
  if (--watches == 0) catcher.reset();
}

}  // namespace tilebase::cli
