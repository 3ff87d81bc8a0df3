// tilebase-lookup check.
#include <unistd.h>

#include <map>
#include <utility>

#include "lookup/cli/commands.hpp"
#include "lookup/cli/reply.hpp"
#include "lookup/cli/search_watch.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/program/input.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/records/sheet.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/grade.hpp"

namespace tilebase::cli {
namespace {

Grade grade_of(const Question& question, std::string_view answer, Notation notation) {
  const SearchWatch watch(question.solver);
  Grade result =
      grade(question.solver, question.start, answer, notation, question.request.reading.style);
  if (!result.remedy.choices.empty())
    result.explanation += " (" + as_options(result.remedy.choices) + ")";
  return result;
}

void write_grade(const Question& question, const Grade& grade, Json& json) {
  write_question(question, json);
  json.field("verdict", grade.verdict)
      .field("solvable", grade.solvable)
      .field("distance", grade.distance)
      .field("length", grade.length)
      .field("excess", grade.excess())
      .field("step", grade.step)
      .field("better", grade.better.empty() ? std::nullopt : std::optional(grade.better))
      .field("other_convention", grade.solves_in_other_convention)
      .field("explanation", grade.explanation);
}

// Grades a file record by record, and writes it again with the grades.
class Marking {
 public:
  // `sheet` is null for JSON. `first` is the first record, if there is one.
  Marking(const Request& request, const Sheet* sheet, const std::optional<Record>& first,
          bool had_mark, std::string& out)
      : request_(request), out_(out), as_json_(request.options.json || sheet == nullptr) {
    if (sheet != nullptr) header_ = sheet->header();
    if (as_json_) return;
    // So that the graded sheet, read back, asks the same question.
    adds_goal_ = !sheet->has_column_for(Role::goal) &&
                 (request.goal.text() != "standard" || (first && first->goal));
    adds_rules_ = !sheet->has_column_for(Role::rules) &&
                  (request.solving.rules != Rules::single || (first && first->rules));
    CsvCells titles = header_->titles;
    for (std::string title : {"verdict", "length", "distance", "excess", "explanation"}) {
      // The sheet may have been graded before, or have a column of that name.
      while (is_one_of(title, titles)) title.insert(0, "checked_");
      titles.push_back(title);
    }
    if (adds_goal_) titles.emplace_back("goal");
    if (adds_rules_) titles.emplace_back("rules");
    if (had_mark) out_ += "\xef\xbb\xbf";  // without it, Excel garbles the names
    if (header_->states_delimiter) out_ += std::string("sep=") + header_->delimiter + "\n";
    write_row(std::move(titles));
  }

  void mark(Record record) {
    std::optional<Solver> solver;
    Grade result;
    attempt(record, [&] {
      if (record.error) return;
      const Notation notation{record.convention.value_or(request_.notation.convention),
                              request_.notation.style};
      solver = request_.solver_for(record);
      result = grade_of({request_, *solver, *record.start, true}, record.wanted, notation);
    });
    if (record.error) result.explanation = worded(*record.error);
    ++tally_[result.verdict];
    if (as_json_) {
      write_object(record, solver, result);
    } else {
      write_cells(std::move(record), solver, result);
    }
    print_if_long(out_);
    if (stop_flag()) throw Interrupted();
  }

  std::string summary() const {
    std::uint64_t all = 0;
    std::string text;
    for (const auto& [verdict, count] : tally_) {
      text += (all == 0 ? ": " : ", ") + with_commas(count) + " " + std::string(name_of(verdict));
      all += count;
    }
    return counted(all, "answer") + text + "\n";
  }

  ExitCode code() const {
    if (tally_.contains(Verdict::error)) return exit_bad_input;
    return tally_.contains(Verdict::valid) ? exit_unproven : exit_done;
  }

 private:
  void write_object(const Record& record, const std::optional<Solver>& solver,
                    const Grade& result) {
    Json json(out_);
    json.open().field("line", record.line);
    if (record.error) {
      json.field("verdict", result.verdict).field("error", result.explanation);
    } else {
      write_grade({request_, solver.value(), record.start.value(), true}, result, json);
    }
    json.key("columns");
    if (header_) {
      json.open();
      for (std::size_t at = 0; at < header_->titles.size(); ++at) {
        json.key(header_->titles[at]).value(at < record.source.size() ? record.source[at] : "");
      }
      json.close();
    } else {
      json.raw(record.source.empty() ? "{}" : record.source.front());
    }
    json.close();
  }

  // Cells past the header's go after the grade, which so stays under its titles.
  void write_cells(Record record, const std::optional<Solver>& solver, const Grade& result) {
    const auto cell = [](std::optional<int> number) {
      return number ? std::to_string(*number) : "";
    };
    CsvCells added{
        std::string(name_of(result.verdict)), cell(result.length),
        result.solvable ? cell(result.distance) : "-1", cell(result.excess()),
        (record.error ? "line " + std::to_string(record.line) + ": " : "") + result.explanation};
    if (adds_goal_) added.push_back(solver ? to_string(solver->goal()) : "");
    if (adds_rules_) added.emplace_back(solver ? name_of(solver->options().rules) : "");
    CsvCells& cells = record.source;
    cells.resize(std::max(cells.size(), header_->titles.size()));
    cells.insert(cells.begin() + std::ssize(header_->titles), added.begin(), added.end());
    write_row(std::move(cells));
  }

  void write_row(CsvCells cells) {
    if (on_terminal_) std::transform(cells.begin(), cells.end(), cells.begin(), printable);
    append_csv_row(cells, has_any(";\t", {&header_->delimiter, 1}) ? header_->delimiter : ',',
                   out_);
  }

  const Request& request_;
  std::string& out_;
  bool as_json_;
  bool on_terminal_ = isatty(STDOUT_FILENO) != 0;
  bool adds_goal_ = false;
  bool adds_rules_ = false;
  std::optional<SheetHeader> header_;
  std::map<Verdict, std::uint64_t> tally_;
};

}  // namespace

int check_one(const Request& request, const Record& record, const std::string& answer) {
  const Solver solver = request.solver_for(record);
  const Question question{request, solver, record.start.value(), false};
  const Grade result = grade_of(question, answer, request.notation);
  std::string out;
  if (request.options.json) {
    Json json(out);
    write_grade(question, result, json.open());
    json.close();
  } else {
    const bool of_tile = request.notation.convention == Convention::tile;
    out = std::string(name_of(result.verdict)) + ": " + result.explanation + "\n(" +
          to_string(question.start) + " to " + to_string(solver.goal()) + "; directions are " +
          std::string(meaning_of(of_tile ? Convention::tile : Convention::blank)) + ")\n";
  }
  flush(out);
  if (result.solvable) request.note_missing_tables(solver);
  if (result.verdict == Verdict::valid) return exit_unproven;
  return result.verdict == Verdict::optimal ? exit_done : exit_no;
}

int check_file(const Request& request, const std::string& path) {
  std::string out;
  LineReader lines(open_input(path, [&] { flush(out); }), max_answer_bytes);
  ReadOptions reading = request.reading;
  reading.wanted = Role::answer;
  RecordReader reader(lines, reading);
  std::optional<Record> record = reader.next();
  Marking marking(request, dynamic_cast<const Sheet*>(&reader.source()), record, lines.had_mark(),
                  out);
  try {
    for (; record; record = reader.next()) {
      for (const Message& note : reader.take_notes()) print_note(note);
      marking.mark(std::move(*record));
    }
  } catch (const Error&) {  // the rows that were graded still count
    flush(out);
    throw;
  }
  flush(out);
  print_aside(marking.summary());
  return marking.code();
}

}  // namespace tilebase::cli
