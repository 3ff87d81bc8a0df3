// Solutions for one board, or for a file of them.
#include <algorithm>
#include <utility>
#include <vector>

#include "lookup/cli/commands.hpp"
#include "lookup/cli/sheet_reply.hpp"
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

// As a row of the sheet, if there is one.
ExitCode answer_record(const Question& question, const Record& record,
                       const std::optional<SheetWriter>& sheet, std::string& out) {
  if (!sheet) return reply(question, out);
  CsvCells cells;
  const ExitCode code = reply_in_cells(question, cells);
  sheet->write(record, &question.solver, std::move(cells), out);
  return code;
}

std::optional<SheetWriter> sheet_for(const Request& request, const RecordSource* source,
                                     const std::optional<Record>& first, bool has_mark) {
  if (request.options.form() != Format::csv) return std::nullopt;
  std::string header;
  SheetWriter sheet(source, first,
                    sheet_options(request, answer_titles(request), "lookup_", has_mark), header);
  flush(header);
  return sheet;
}

// Consecutive records of a file, and their answers.
struct Slot {
  struct Item {
    Record record;
    std::shared_ptr<const Solver> solver;  // of no use if the record is bad
  };

  void answer_all(const Request& request, const std::optional<SheetWriter>& sheet) {
    for (const Item& item : std::span(items).first(size)) {
      if (stop_flag()) throw Interrupted();
      const Record& record = item.record;
      const std::size_t mark = out.size();
      const auto refuse = [&](const Message& error, ExitCode exit_code) {
        if (!out.ends_with('\n')) out.resize(std::min(mark, out.size()));
        write_error(request, sheet, record, worded(error));
        code = graver(code, exit_code);
      };
      try {
        if (record.error) {
          refuse(*record.error, exit_bad_input);
        } else {
          code = graver(code, answer_record({request, *item.solver, *record.start, true}, record,
                                            sheet, out));
        }
      } catch (const InputError& error) {
        refuse(error.message(), exit_bad_input);
      } catch (const OutOfReach& error) {
        refuse(error.message(), exit_failure);
      }
    }
  }

  // Standard output keeps one line a record, whatever became of it.
  void write_error(const Request& request, const std::optional<SheetWriter>& sheet,
                   const Record& record, const std::string& message) {
    if (request.options.form() == Format::json) {
      Json(out).open().field("line", record.line).field("error", message).close();
      return;
    }
    const std::string place = "line " + std::to_string(record.line) + ": ";
    complaints += std::string(lookup_name) + ": " + place + message + "\n";
    if (sheet) {
      CsvCells cells(answer_titles(request).size());
      cells.back() = place + message;
      sheet->write(record, nullptr, std::move(cells), out);
    } else {
      out += request.options.distance ? "error\n" : place + "error\n";
    }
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
  const ExitCode code = answer_record({request, solver, record.start.value(), false}, record,
                                      sheet_for(request, nullptr, record, false), out);
  flush(out);
  if (code != exit_no) request.note_missing_tables(solver);
  return code;
}

int answer_file(const Request& request, const std::string& path) {
  const Options& options = request.options;
  std::vector<Slot> slots;
  std::optional<SheetWriter> sheet;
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
      streams ? 1 : request.solving.threads,
      [&](std::size_t at) { slots[at].answer_all(request, sheet); }, deliver);
  slots.resize(batch.slots());
  LineReader lines(open_input(path, [&] {
    batch.drain();
    if (stop_flag()) throw Interrupted();
  }));
  ReadOptions reading = request.reading;
  reading.keeps_source = options.form() == Format::csv;
  RecordReader reader(lines, reading);
  std::shared_ptr<const Solver> solver;
  std::pair<std::optional<Goal>, std::optional<Rules>> asked;  // of that solver
  bool has_noted_tables = false;
  GoalGuess guess;
  try {
    std::optional<Record> record = reader.next();
    const bool has_records = record.has_value();
    sheet = sheet_for(request, &reader.source(), record, lines.had_mark());
    for (; record; record = reader.next()) {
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
