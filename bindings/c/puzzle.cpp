// Opening a puzzle, and its settings.
#include "puzzle.hpp"

#include <algorithm>
#include <cmath>

namespace tilebase::c {
namespace {

Rules rules_named(const char* name) {
  return name == nullptr ? Rules::single : choice_of<Rules>("rules", name, rules_names);
}

WrittenGoal goal_written(const char* text, const char* lock, std::optional<Shape> shape) {
  BoardStyle style{shape};
  if (lock != nullptr && *lock != '\0') style.locked = parse_locks(lock);
  return WrittenGoal(text == nullptr ? "standard" : text, style);
}

std::string key_of(const Board& goal, Rules rules) {
  const Puzzle stored = plan(goal, {.rules = rules, .kind = TableKind::counts}).front().puzzle;
  return std::string(name_of(rules)) + " " + to_string(stored.shape) + " " +
         to_string(stored.goal());
}

CatalogOptions catalog_for(OpenPuzzle* puzzle, const char* tables) {
  const auto on_progress = [puzzle](const Progress& made) { puzzle->report_making(made); };
  CatalogOptions options;
  if (tables != nullptr) options.folder = tables;
  if (std::error_code absent; std::filesystem::is_regular_file(options.folder, absent)) {
    throw InputError({options.folder.string() + " is a file", "name a folder for the tables"});
  }
  options.provider = generating_provider({.on_progress = on_progress});
  options.provider.make = [puzzle, make = options.provider.make](const TableRequest& request) {
    make(request);
    puzzle->report(TILEBASE_MAKING_TABLES, 1);
  };
  return options;
}

}  // namespace

OpenPuzzle::OpenPuzzle(Shape shape, WrittenGoal written_goal, const char* rules_name,
                       const char* tables)
    : written(std::move(written_goal)),
      goal(written.on(shape)),
      rules(rules_named(rules_name)),
      goal_view(result_of_goal(goal)),
      table_key(key_of(goal, rules)),
      tablebase(catalog_for(this, tables)) {}

void OpenPuzzle::report(tilebase_phase phase, double value) {
  const std::lock_guard lock(reporting);
  if (progress != nullptr) progress(user, phase, value);
}

// A fraction of 1 is kept for tables that are whole and in their folder.
void OpenPuzzle::report_making(const Progress& made) {
  if (made.overall < 1) report(TILEBASE_MAKING_TABLES, made.overall);
}

Call::Call(const tilebase_puzzle& through) : handle(through), puzzle(*through.shared) {
  options.rules = puzzle.rules;
  options.on_bound = [&subject = puzzle](int bound) { subject.report(TILEBASE_SEARCHING, bound); };
  options.stop = &stop;
  const std::lock_guard lock(puzzle.mutex);
  stop = handle.is_cancelled;
  options.time_limit = puzzle.time_limit;
  options.threads = puzzle.threads;
  entry_ = puzzle.calls.insert(puzzle.calls.end(), this);
}

ParsedQuestion Call::question(const char* board) const {
  ParsedQuestion asked = parse_question(required(board, "board"), puzzle.written, puzzle.rules);
  const bool is_ours =
      asked.goal == puzzle.goal ||
      (asked.start.has_walls() && asked.goal == puzzle.written.for_start(asked.start));
  if (is_ours && asked.rules == puzzle.rules) return asked;
  throw InputError({"the text is for the goal " + goal_to_string(asked.goal) + " under " +
                        std::string(name_of(asked.rules)) + " rules, and the puzzle is not",
                    "open that puzzle, or give the board alone"});
}

Call::~Call() {
  const std::lock_guard lock(puzzle.mutex);
  puzzle.calls.erase(entry_);
}

}  // namespace tilebase::c

using namespace tilebase;
using namespace tilebase::c;

const char* tilebase_version() { return TILEBASE_VERSION; }

tilebase_status tilebase_read(const char* board, const char* shape, const char* goal,
                              const char* rules, tilebase_question** question,
                              tilebase_error* error) {
  return tilebase_read_locked(board, shape, goal, nullptr, rules, question, error);
}

tilebase_status tilebase_read_locked(const char* board, const char* shape, const char* goal,
                                     const char* lock, const char* rules,
                                     tilebase_question** question, tilebase_error* error) {
  clear(question);
  return guarded(error, [&] {
    required(question, "question");
    const WrittenGoal written = goal_written(
        goal, lock, shape == nullptr ? std::nullopt : std::optional(parse_shape(shape)));
    *question =
        result_of(parse_question(required(board, "board"), written, rules_named(rules))).release();
  });
}

tilebase_status tilebase_open(const char* shape, const char* goal, const char* rules,
                              const char* tables, tilebase_puzzle** puzzle, tilebase_error* error) {
  return tilebase_open_locked(shape, goal, nullptr, rules, tables, puzzle, error);
}

tilebase_status tilebase_open_locked(const char* shape, const char* goal, const char* lock,
                                     const char* rules, const char* tables,
                                     tilebase_puzzle** puzzle, tilebase_error* error) {
  clear(puzzle);
  return guarded(error, [&] {
    required(puzzle, "puzzle");
    const Shape size = parse_shape(required(shape, "shape"));
    *puzzle = new tilebase_puzzle{
        std::make_shared<OpenPuzzle>(size, goal_written(goal, lock, size), rules, tables)};
  });
}

tilebase_status tilebase_open_token(tilebase_puzzle* puzzle, tilebase_puzzle** token,
                                    tilebase_error* error) {
  clear(token);
  return guarded(error, [&] {
    required(token, "token");
    *token = new tilebase_puzzle{.shared = required(puzzle, "puzzle")->shared, .is_token = true};
  });
}

void tilebase_close(tilebase_puzzle* puzzle) { delete puzzle; }

const tilebase_board* tilebase_goal(const tilebase_puzzle* puzzle) {
  return puzzle == nullptr ? nullptr : puzzle->shared->goal_view.get();
}

const char* tilebase_table_key(const tilebase_puzzle* puzzle) {
  return puzzle == nullptr ? nullptr : puzzle->shared->table_key.c_str();
}

tilebase_status tilebase_set_time_limit(tilebase_puzzle* puzzle, double seconds,
                                        tilebase_error* error) {
  return guarded(error, [&] {
    const std::lock_guard lock(required(puzzle, "puzzle")->shared->mutex);
    if (std::isnan(seconds) || (seconds < 0 && seconds != TILEBASE_NONE)) {
      throw InputError("a time limit is some seconds, 0 for no limit, or TILEBASE_NONE");
    }
    puzzle->shared->time_limit = seconds < 0 ? std::nullopt : std::optional(seconds);
  });
}

tilebase_status tilebase_set_threads(tilebase_puzzle* puzzle, int32_t threads,
                                     tilebase_error* error) {
  return guarded(error, [&] {
    const std::lock_guard lock(required(puzzle, "puzzle")->shared->mutex);
    if (threads < 0 || threads > max_threads) {
      throw InputError("the number of threads must be 1 to " + std::to_string(max_threads) +
                       ", or 0 for one a core");
    }
    puzzle->shared->threads = threads;
  });
}

tilebase_status tilebase_set_progress(tilebase_puzzle* puzzle, tilebase_progress progress,
                                      void* user, tilebase_error* error) {
  return guarded(error, [&] {
    const std::lock_guard lock(required(puzzle, "puzzle")->shared->reporting);
    puzzle->shared->progress = progress;
    puzzle->shared->user = user;
  });
}

void tilebase_cancel(tilebase_puzzle* puzzle) {
  if (puzzle == nullptr) return;
  const std::lock_guard lock(puzzle->shared->mutex);
  puzzle->is_cancelled = puzzle->is_token;
  for (Call* call : puzzle->shared->calls) {
    if (!puzzle->is_token || &call->handle == puzzle) call->stop = true;
  }
}
