// tilebase-lookup check.
#include <fmt/core.h>

#include <map>
#include <utility>

#include "lookup/cli/commands.hpp"
#include "lookup/cli/search_watch.hpp"
#include "lookup/cli/sheet_reply.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/program/input.hpp"
#include "lookup/program/signals.hpp"
#include "lookup/records/record_reader.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/grade.hpp"

namespace tilebase::cli {
namespace {

struct Marks {
  Grade grade;
  std::vector<GradedStep> steps{};  // if they were asked for
};

Marks marks_of(const Question& question, std::string_view answer, Notation notation) {
  const SearchWatch watch(question.solver);
  Marks marks{
      grade(question.solver, question.start, answer, notation, question.request.reading.style)};
  const Remedy& remedy = marks.grade.remedy;
  if (!remedy.choices.empty()) marks.grade.explanation += " (" + as_options(remedy.choices) + ")";
  if (question.request.options.steps)
    marks.steps = grade_steps(question.solver, question.start, marks.grade);
  return marks;
}

// Calls `write` with each step and the name of its move.
template <class Write>
void for_each_step(const Question& question, const Marks& marks, Notation notation,
                   const Write& write) {
  Board board = question.start;
  for (const GradedStep& step : marks.steps) {
    std::string name;
    append_path(board, {&step.move, 1}, question.rules(), notation, name);
    board.apply(step.move);
    write(step, name);
  }
}

void write_marks(const Question& question, const Marks& marks, Notation notation, Json& json,
                 std::string& out) {
  const Grade& grade = marks.grade;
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
  if (!question.request.options.steps) return;
  json.key("steps").open_list();
  for_each_step(question, marks, notation, [&](const GradedStep& step, const std::string& name) {
    json.open()
        .field("move", name)
        .field("tile", tile_value(step.tile))
        .field("distance", step.distance)
        .close();
    print_if_long(out);
  });
  json.close_list();
}

// As --distance gives it.
std::string distance_in(const Grade& grade, std::optional<int> distance) {
  return distance ? std::to_string(*distance) : grade.solvable ? "?" : "-1";
}

void write_steps(const Question& question, const Marks& marks, std::string& out) {
  constexpr std::string_view row = "{:>5} {:>9}  {}\n";
  out += "\n" + fmt::format(row, "step", "distance", "move (" + question.meaning() + ")");
  out += fmt::format("{:>5} {:>9}\n", 0, distance_in(marks.grade, marks.grade.distance));
  std::optional<int> before = marks.grade.distance;
  int made = 0;
  for_each_step(question, marks, question.request.notation,
                [&](const GradedStep& step, const std::string& name) {
                  const bool is_wasted = before && step.distance && *step.distance >= *before;
                  out += fmt::format(row, ++made, distance_in(marks.grade, step.distance),
                                     name + (is_wasted ? "  wasted" : ""));
                  before = step.distance;
                  print_if_long(out);
                });
}

// Grades a file record by record, and writes it again with the grades.
class Marking {
 public:
  // `first` is the first record, if there is one.
  Marking(const Request& request, const RecordSource& source, const std::optional<Record>& first,
          bool had_mark, std::string& out)
      : request_(request), out_(out) {
    const auto* input = dynamic_cast<const Sheet*>(&source);
    if (input != nullptr) input_titles_ = input->header().titles;
    const Format form = request.options.form();
    if (form == Format::json || (form == Format::text && input == nullptr)) return;
    CsvCells titles{"verdict", "length", "distance", "excess", "explanation"};
    if (request.options.steps) titles.emplace_back("distances");
    sheet_.emplace(&source, first, sheet_options(request, titles, "checked_", had_mark), out);
  }

  void mark(Record record) {
    const Notation notation{record.convention.value_or(request_.notation.convention),
                            request_.notation.style};
    std::optional<Solver> solver;
    Marks marks;
    attempt(record, [&] {
      if (record.error) return;
      solver = request_.solver_for(record);
      marks = marks_of({request_, *solver, *record.start, true}, record.wanted, notation);
    });
    if (record.error) marks.grade.explanation = worded(*record.error);
    ++tally_[marks.grade.verdict];
    if (sheet_) {
      sheet_->write(record, solver ? &*solver : nullptr, cells_of(record, marks), out_);
    } else {
      write_object(record, solver, marks, notation);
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
  void write_object(const Record& record, const std::optional<Solver>& solver, const Marks& marks,
                    Notation notation) {
    Json json(out_);
    json.open().field("line", record.line);
    if (record.error) {
      json.field("verdict", marks.grade.verdict).field("error", marks.grade.explanation);
    } else {
      write_marks({request_, solver.value(), record.start.value(), true}, marks, notation, json,
                  out_);
    }
    json.key("columns");
    if (input_titles_.empty()) {
      json.raw(record.source.empty() ? "{}" : record.source.front());
    } else {
      json.open();
      for (std::size_t at = 0; at < input_titles_.size(); ++at) {
        json.key(input_titles_[at]).value(at < record.source.size() ? record.source[at] : "");
      }
      json.close();
    }
    json.close();
  }

  CsvCells cells_of(const Record& record, const Marks& marks) const {
    const Grade& grade = marks.grade;
    CsvCells cells{
        std::string(name_of(grade.verdict)), cell_of(grade.length),
        grade.solvable ? cell_of(grade.distance) : "-1", cell_of(grade.excess()),
        (record.error ? "line " + std::to_string(record.line) + ": " : "") + grade.explanation};
    if (!request_.options.steps) return cells;
    std::string& distances = cells.emplace_back();
    for (const GradedStep& step : marks.steps) {
      if (grade.solvable)
        distances += (distances.empty() ? "" : " ") + distance_in(grade, step.distance);
    }
    return cells;
  }

  const Request& request_;
  std::string& out_;
  CsvCells input_titles_;             // none for JSON
  std::optional<SheetWriter> sheet_;  // absent if the output is JSON
  std::map<Verdict, std::uint64_t> tally_;
};

}  // namespace

int check_one(const Request& request, const Record& record, const std::string& answer) {
  const Solver solver = request.solver_for(record);
  const Question question{request, solver, record.start.value(), false};
  const Marks marks = marks_of(question, answer, request.notation);
  const Grade& result = marks.grade;
  std::string out;
  if (request.options.form() == Format::json) {
    Json json(out);
    write_marks(question, marks, request.notation, json.open(), out);
    json.close();
  } else {
    const bool of_tile = request.notation.convention == Convention::tile;
    out = std::string(name_of(result.verdict)) + ": " + result.explanation + "\n(" +
          to_string(question.start) + " to " + to_string(solver.goal()) + "; directions are " +
          std::string(meaning_of(of_tile ? Convention::tile : Convention::blank)) + ")\n";
    if (request.options.steps) write_steps(question, marks, out);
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
  Marking marking(request, reader.source(), record, lines.had_mark(), out);
  try {
    for (; record; record = reader.next()) {
      for (const Message& note : reader.take_notes()) print_note(note);
      marking.mark(std::move(*record));
    }
    for (const Message& note : reader.take_notes()) print_note(note);
  } catch (const Error&) {  // the rows that were graded still count
    flush(out);
    throw;
  }
  flush(out);
  print_aside(marking.summary());
  return marking.code();
}

}  // namespace tilebase::cli
