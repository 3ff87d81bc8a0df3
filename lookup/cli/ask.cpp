#include "lookup/cli/ask.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "lookup/cli/reply.hpp"
#include "lookup/cli/search_watch.hpp"
#include "lookup/program/input.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/records/record_reader.hpp"

namespace tilebase::cli {
namespace {

ExitCode answer(const Question& question, std::string& out) {
  return question.request.options.way() <= Way::all ? reply_by_search(question, out)
                                                    : reply(question, out);
}

// Bad records matter most to whoever reads a batch's exit code, and unsolvable ones not at all.
ExitCode graver(ExitCode one, ExitCode other) {
  for (const ExitCode code : {exit_bad_input, exit_failure, exit_unproven}) {
    if (one == code || other == code) return code;
  }
  return exit_done;
}

// Consecutive records of a file, and their answers.
struct Slot {
  void answer_all(const Request& request) {
    for (const Record& record : std::span(records).first(size)) {
      if (stop_flag()) throw Interrupted();
      const std::size_t mark = out.size();
      const auto refuse = [&](const Message& error, ExitCode exit_code) {
        if (!out.ends_with('\n')) out.resize(std::min(mark, out.size()));
        write_error(request.options, record.line, worded(error));
        code = graver(code, exit_code);
      };
      try {
        if (record.error) {
          refuse(*record.error, exit_bad_input);
        } else {
          code = graver(code,
                        answer({request, solver_for(request, record), *record.start, true}, out));
        }
      } catch (const InputError& error) {
        refuse(error.message(), exit_bad_input);
      } catch (const OutOfReach& error) {
        refuse(error.message(), exit_failure);
      }
    }
  }

  // Most records ask what the one before did, and so need not go to the Tablebase and its lock.
  const Solver& solver_for(const Request& request, const Record& record) {
    if (!solver || solver->goal().shape() != record.start->shape() || record.goal != last_goal ||
        record.rules != last_rules) {
      solver = request.solver_for(record);
      last_goal = record.goal;
      last_rules = record.rules;
      if (!searcher && !solver->missing_tables().choices.empty()) searcher = solver;
    }
    return *solver;
  }

  // Standard output keeps one line a record, whatever became of it.
  void write_error(const Options& options, std::uint64_t line, const std::string& message) {
    if (options.json) {
      Json(out).open().field("line", line).field("error", message).close();
      return;
    }
    const std::string place = "line " + std::to_string(line) + ": ";
    out += options.distance ? "error\n" : place + "error\n";
    complaints += std::string(lookup_name) + ": " + place + message + "\n";
  }

  std::vector<Record> records;  // reused, so that the thread which made a record frees it
  std::size_t size = 0;
  std::string out;
  std::string complaints;
  ExitCode code = exit_done;
  std::optional<Solver> solver;
  std::optional<Goal> last_goal;
  std::optional<Rules> last_rules;
  std::optional<Solver> searcher;  // the first that lacked its tables
};

// A file in which no board reaches its goal was probably made for another.
class OtherGoals {
 public:
  void add(const Request& request, const Record& record) {
    if (goals_.empty() || !record.start) return;
    const Board& start = *record.start;
    const Rules rules = record.rules.value_or(request.solving.rules);
    try {
      if (record.goal || can_reach(start, request.goal.on(start.shape()), rules)) goals_.clear();
    } catch (const InputError&) {  // the goal has another shape, as the answer will say
      return;
    }
    std::erase_if(goals_, [&](NamedGoal goal) {
      return !can_reach(start, goal_board(goal, start.shape()), rules);
    });
    has_boards_ = true;
  }

  void note() const {
    if (!has_boards_ || goals_.empty()) return;
    const std::string name(name_of(goals_.front()));
    print_note({"no board is solvable, but all reach " + name, "",
                give(Setting::goal, name, "if that is the goal")});
  }

 private:
  std::vector<NamedGoal> goals_{named_goals.begin(), named_goals.end()};
  bool has_boards_ = false;
};

}  // namespace

int answer_one(const Request& request, const Record& record) {
  const Solver solver = request.solver_for(record);
  std::string out;
  take_stop_signal();  // at the prompt, Ctrl-C was for the board before
  ExitCode code{};
  try {
    code = answer({request, solver, record.start.value(), false}, out);
  } catch (const OutOfReach&) {
    if (out.ends_with('\n')) flush(out);
    throw;
  }
  flush(out);
  if (code != exit_no) request.note_missing_tables(solver);
  return code;
}

int answer_file(const Request& request, const std::string& path) {
  const Options& options = request.options;
  std::vector<Slot> slots;
  ExitCode code = exit_done;
  bool has_noted = false;
  const auto deliver = [&](std::size_t at) {
    Slot& slot = slots[at];
    slot.size = 0;
    flush(slot.out);
    print_aside(std::exchange(slot.complaints, {}));
    code = graver(code, slot.code);
    if (slot.searcher && !std::exchange(has_noted, true))
      request.note_missing_tables(*slot.searcher);
  };
  // A reply with no bound prints as it goes, so it must wait its turn.
  const bool streams =
      options.all || options.trace || request.notation.convention == Convention::boards;
  Batch batch(
      streams ? 1 : request.solving.threads, [&](std::size_t at) { slots[at].answer_all(request); },
      deliver);
  slots.resize(batch.slots());
  LineReader lines(open_input(path, [&] {
    batch.drain();
    if (stop_flag()) throw Interrupted();
  }));
  RecordReader reader(lines, request.reading);
  const auto next = [&] {
    try {
      return reader.next();
    } catch (const InputError&) {  // what came before still counts
      batch.drain();
      throw;
    }
  };
  OtherGoals other_goals;
  std::optional<Record> record = next();
  if (!record) print_note({"the input holds no boards"});
  for (; record; record = next()) {
    for (const Message& note : reader.take_notes()) print_note(note);
    other_goals.add(request, *record);
    const std::size_t cells = record->start ? record->start->tiles().size() : 9;
    Slot& slot = slots[batch.slot()];
    if (slot.size == slot.records.size()) slot.records.emplace_back();
    slot.records[slot.size++] = std::move(*record);
    batch.add(cells);
  }
  batch.drain();
  other_goals.note();
  return code;
}

}  // namespace tilebase::cli
