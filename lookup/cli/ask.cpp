// Solutions for one board, or for a file of them.
#include <algorithm>
#include <utility>
#include <vector>

#include "lookup/cli/commands.hpp"
#include "lookup/cli/reply.hpp"
#include "lookup/program/input.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/records/goal_guess.hpp"
#include "lookup/records/record_reader.hpp"

namespace tilebase::cli {
namespace {

// Bad records matter most to whoever reads a batch's exit code, and unsolvable ones not at all.
ExitCode graver(ExitCode one, ExitCode other) {
  for (const ExitCode code : {exit_bad_input, exit_failure, exit_unproven}) {
    if (one == code || other == code) return code;
  }
  return exit_done;
}

// Consecutive records of a file, and their answers.
struct Slot {
  struct Item {
    Record record;
    std::shared_ptr<const Solver> solver;  // of no use if the record is bad
  };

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
          code = graver(code, reply({request, *solver, *record.start, true}, out));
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

}  // namespace

int answer_one(const Request& request, const Record& record) {
  const Solver solver = request.solver_for(record);
  std::string out;
  take_stop_signal();  // at the prompt, Ctrl-C was for the board before
  const ExitCode code = reply({request, solver, record.start.value(), false}, out);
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
  std::shared_ptr<const Solver> solver;
  std::pair<std::optional<Goal>, std::optional<Rules>> asked;  // of that solver
  bool has_noted_tables = false;
  GoalGuess guess;
  try {
    bool has_records = false;
    for (; std::optional<Record> record = reader.next(); has_records = true) {
      for (const Message& note : reader.take_notes()) print_note(note);
      attempt(*record, [&] {
        if (record->error) return;
        // Most records ask what the one before did, and so share its solver.
        if (!solver || solver->goal().shape() != record->start->shape() ||
            record->goal != asked.first || record->rules != asked.second) {
          solver = std::make_shared<const Solver>(request.solver_for(*record));
          asked = {record->goal, record->rules};
          if (!has_noted_tables) request.note_missing_tables(*solver);
          has_noted_tables = has_noted_tables || !solver->missing_tables().choices.empty();
        }
        guess.add(*record, solver->goal(), solver->options().rules);
      });
      Slot& slot = slots[batch.slot()];
      if (slot.size == slot.items.size()) slot.items.emplace_back();
      slot.items[slot.size++] = {std::move(*record), solver};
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
  if (const std::optional<Message> note = guess.note()) print_note(*note);
  return code;
}

}  // namespace tilebase::cli
