#include "lookup/cli/check.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "lookup/cli/reply.hpp"
#include "lookup/cli/search_watch.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/program/input.hpp"
#include "lookup/records/sheet.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/grade.hpp"

namespace tilebase::cli {
namespace {

std::string number_or(std::optional<int> number, const char* absent) {
  return number ? std::to_string(*number) : absent;
}

std::optional<int> excess_of(const Grade& grade) {
  if (grade.verdict > Verdict::suboptimal || !grade.length || !grade.distance) return std::nullopt;
  return *grade.length - *grade.distance;
}

std::string json_fields(const Grade& grade) {
  const auto truth = [](bool value) { return std::string(value ? "true" : "false"); };
  return R"("verdict":)" + json_string(name_of(grade.verdict)) + R"(,"solvable":)" +
         truth(grade.solvable) + R"(,"distance":)" + number_or(grade.distance, "null") +
         R"(,"length":)" + number_or(grade.length, "null") + R"(,"excess":)" +
         number_or(excess_of(grade), "null") + R"(,"step":)" + number_or(grade.step, "null") +
         R"(,"better":)" + (grade.better.empty() ? "null" : json_string(grade.better)) +
         R"(,"other_convention":)" + truth(grade.solves_in_other_convention) +
         R"(,"explanation":)" + json_string(grade.explanation);
}

Grade watched_grade(const Solver& solver, const Board& start, std::string_view answer,
                    Notation notation) {
  const SearchWatch watch(solver);
  Grade result = grade(solver, start, answer, notation);
  if (!result.remedy.choices.empty())
    result.explanation += " (" + as_options(result.remedy.choices) + ")";
  return result;
}

// Grades a sheet row by row.
class Marking {
 public:
  Marking(const Request& request, const SheetHeader* sheet, std::string& out)
      : request_(request), sheet_(sheet), out_(out), solvers_(request) {
    if (request.json || !sheet) return;
    CsvCells header = sheet->titles;
    for (std::string title : {"verdict", "length", "distance", "excess", "explanation"}) {
      // The sheet may have been graded before, or have a column of that name.
      while (is_one_of(title, header)) title.insert(0, "checked_");
      header.push_back(title);
    }
    append_csv_row(header, sheet->delimiter, out_);
  }

  void mark(const Record& record) {
    const Grade result = grade_of(record);
    ++tally_[static_cast<int>(result.verdict)];
    if (request_.json || !sheet_) {
      append_object(record, result);
    } else {
      append_row(record, result);
    }
    print_if_long(out_);
    if (was_interrupted()) throw Interrupted();
  }

  std::string summary() const {
    std::string text =
        counted(std::accumulate(tally_.begin(), tally_.end(), std::uint64_t{0}), "answer");
    const char* separator = ": ";
    for (std::size_t verdict = 0; verdict < tally_.size(); ++verdict) {
      if (tally_[verdict] == 0) continue;
      text += std::exchange(separator, ", ") + with_commas(tally_[verdict]) + " " +
              std::string(verdict_names[verdict]);
    }
    return text + "\n";
  }

  ExitCode code() const {
    if (tally_[static_cast<int>(Verdict::error)] > 0) return exit_bad_input;
    return tally_[static_cast<int>(Verdict::valid)] > 0 ? exit_unproven : exit_done;
  }

 private:
  Grade grade_of(const Record& record) {
    Grade failed;
    if (record.error) failed.explanation = worded(*record.error);
    try {
      if (!record.start) return failed;
      return watched_grade(solvers_.of(record), *record.start, record.wanted, request_.notation);
    } catch (const InputError& error) {
      failed.explanation = error.what();
      return failed;
    }
  }

  void append_object(const Record& record, const Grade& result) {
    out_ += R"({"line":)" + std::to_string(record.line) + ",";
    out_ += result.verdict == Verdict::error
                ? R"("verdict":"error","error":)" + json_string(result.explanation)
                : json_fields(result);
    out_ += R"(,"columns":{)";
    for (std::size_t column = 0;
         sheet_ && column < std::min(record.source.size(), sheet_->titles.size()); ++column) {
      out_ += (column > 0 ? "," : "") + json_string(sheet_->titles[column]) + ":" +
              json_string(record.source[column]);
    }
    out_ += "}}\n";
  }

  // Cells past the header's go after the grade, which so stays under its titles.
  void append_row(const Record& record, const Grade& result) {
    CsvCells cells = record.source;
    cells.resize(std::max(cells.size(), sheet_->titles.size()));
    const std::string where =
        result.verdict == Verdict::error ? "line " + std::to_string(record.line) + ": " : "";
    cells.insert(cells.begin() + std::ssize(sheet_->titles),
                 {std::string(name_of(result.verdict)), number_or(result.length, ""),
                  number_or(result.distance, result.solvable ? "" : "-1"),
                  number_or(excess_of(result), ""), where + result.explanation});
    append_csv_row(cells, sheet_->delimiter, out_);
  }

  const Request& request_;
  const SheetHeader* sheet_;
  std::string& out_;
  Solvers solvers_;
  std::array<std::uint64_t, verdict_names.size()> tally_{};
};

}  // namespace

int check_one(const Request& request, const Record& record, const std::string& answer) {
  Solvers solvers(request);
  const Question question{request, solvers.of(record), record.start.value(), false};
  const Grade result = watched_grade(question.solver, question.start, answer, request.notation);
  std::string out;
  if (request.json) {
    open_json(question, out);
    out += "," + json_fields(result) + "}\n";
  } else {
    out = std::string(name_of(result.verdict)) + ": " + result.explanation + "\n(" +
          to_string(question.start) + " to " + to_string(question.solver.goal()) +
          "; directions are " +
          std::string(meaning_of(request.notation.convention == Convention::tile
                                     ? Convention::tile
                                     : Convention::blank)) +
          ")\n";
  }
  print(out);
  if (result.solvable) note_missing_table(solvers.missing_table());
  if (result.verdict == Verdict::valid) return exit_unproven;
  return result.verdict == Verdict::optimal ? exit_done : exit_no;
}

int check_file(const Request& request, const std::string& path) {
  std::string out;
  LineReader lines(open_input(path, [&] { print(std::exchange(out, {})); }), max_answer_bytes);
  ReadOptions reading = request.reading;
  reading.wanted = Role::answer;
  RecordReader reader(lines, reading);
  std::optional<Record> record = reader.next();
  const auto* sheet = dynamic_cast<const Sheet*>(&reader.source());
  const SheetHeader header = sheet ? sheet->header() : SheetHeader{};
  Marking marking(request, sheet ? &header : nullptr, out);
  try {
    for (; record; record = reader.next()) marking.mark(*record);
  } catch (const Error&) {  // the rows that were graded still count
    print(out);
    throw;
  }
  print(out);
  print_aside(marking.summary());
  return marking.code();
}

}  // namespace tilebase::cli
