#include "lookup/cli/search_watch.hpp"

#include <unistd.h>

#include <mutex>
#include <utility>

#include "lookup/program/program.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

std::mutex mutex;  // guards all below
int watches = 0;
bool shows_bound = false;
std::string progress;
std::optional<SignalCatcher> catcher;

void show_bound(int bound) {
  const std::string text =
      "searching: at least " + counted(bound, "move") + "; Ctrl-C gives the best so far";
  const std::lock_guard lock(mutex);
  shows_bound = true;
  show_status(progress + (progress.empty() ? "" : "; ") + text);
}

}  // namespace

void watch_searches(SolverOptions& options) {
  options.stop = &stop_flag();
  if (isatty(STDERR_FILENO) != 0) options.on_bound = show_bound;
}

void show_progress(const std::string& text) {
  const std::lock_guard lock(mutex);
  show_status(progress = text);
}

SearchWatch::SearchWatch(const Solver& solver)
    : searches_(!solver.has_table() || solver.options().width) {
  if (!searches_) return;
  const std::lock_guard lock(mutex);
  if (watches++ == 0) catcher.emplace({SIGINT});
}

SearchWatch::~SearchWatch() {
  if (!searches_) return;
  const std::lock_guard lock(mutex);
  if (std::exchange(shows_bound, false)) show_status(progress);
  if (--watches == 0) catcher.reset();
}

}  // namespace tilebase::cli
