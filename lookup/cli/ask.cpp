// Solutions for one board, or for a file of them.
#include <algorithm>
#include <utility>
#include <vector>
#include "lookup/cli/commands.hpp"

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

struct Item {
  Record record;
  std::shared_ptr<const Solver> solver;  // of no use if the record is bad
};

// Most records ask what the one before did, and so need not go to the Tablebase.
class LastSolver {
 public:
  // Gives the record an error if it can have no solver.
  const std::shared_ptr<const Solver>& of(const Request& request, Record& record) {
    try {
      if (!record.error) update(request, record);
    } catch (const InputError& error) {
      record.error = error.message();
    }
    return solver_;
  }

 private:
  void update(const Request& request, const Record& record) {
    if (!solver_ || solver_->goal().shape() != record.start->shape() || record.goal != goal_ ||
        record.rules != rules_) {
      solver_ = std::make_shared<const Solver>(request.solver_for(record));
      goal_ = record.goal;
      rules_ = record.rules;
      if (!has_noted_) request.note_missing_tables(*solver_);
      has_noted_ = has_noted_ || !solver_->missing_tables().choices.empty();
    }
  }

  std::shared_ptr<const Solver> solver_;
  std::optional<Goal> goal_;
  std::optional<Rules> rules_;
  bool has_noted_ = false;
};

// Consecutive records of a file, and their answers.
struct Slot {
  void answer_all(const Request& request) {
    for (const auto& [record, solver] : std::span(items).first(size)) {
      if (stop_flag()) throw Interrupted();
      const std::size_t mark = out.size();
      const auto refuse = [&, line = record.line](const Message& error, ExitCode exit_code) {
        if (!out.ends_with('\n')) out.resize(std::min(mark, out.size()));
        write_error(request.options, line, worded(error));
        code = graver(code, exit_code);
      };
      try {
        if (record.error) {
          refuse(*record.error, exit_bad_input);
        } else {
          code = graver(code, answer({request, *solver, *record.start, true}, out));
        }
      } catch (const InputError& error) {
        refuse(error.message(), exit_bad_input);
      } catch (const OutOfReach& error) {
        refuse(error.message(), exit_failure);
      }
    }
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

  std::vector<Item> items;  // reused, so that the thread which made a record frees it
  std::size_t size = 0;
  std::string out;
  std::string complaints;
  ExitCode code = exit_done;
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
    ++boards_;
  }

  void note() const {
    if (boards_ < 2 || goals_.empty()) return;
    const std::string name(name_of(goals_.front()));
    print_note({"no board is solvable, but all reach " + name, "",
                give(Setting::goal, name, "if that is the goal")});
  }

 private:
  std::vector<NamedGoal> goals_{named_goals.begin(), named_goals.end()};
  std::uint64_t boards_ = 0;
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
  const auto deliver = [&](std::size_t at) {
    Slot& slot = slots[at];
    slot.size = 0;
    flush(slot.out);
    print_aside(std::exchange(slot.complaints, {}));
    code = graver(code, slot.code);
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
  LastSolver last_solver;
  OtherGoals other_goals;
  try {
    bool has_records = false;
    for (; std::optional<Record> record = reader.next(); has_records = true) {
      for (const Message& note : reader.take_notes()) print_note(note);
      other_goals.add(request, *record);
      const std::shared_ptr<const Solver>& solver = last_solver.of(request, *record);
      Slot& slot = slots[batch.slot()];
      if (slot.size == slot.items.size()) slot.items.emplace_back();
      Item& item = slot.items[slot.size++];
      item.record = std::move(*record);
      item.solver = solver;
      batch.add(solver && !solver->has_table());
    }
    for (const Message& note : reader.take_notes()) print_note(note);
    if (!has_records) print_note({"the input holds no boards"});
  } catch (const Interrupted&) {
    throw;
  } catch (const Error&) {  // what came before still counts
    batch.drain();
    throw;
  }
  batch.drain();
  other_goals.note();
  return code;
}

}  // namespace tilebase::cli
