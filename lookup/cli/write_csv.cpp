// Results as CSV: each record's own columns, and then ours.
#include <unistd.h>

#include "lookup/cli/writer.hpp"
#include "lookup/notation/goal_reader.hpp"

namespace tilebase::cli {
namespace {

template <class Number>
std::string cell_of(std::optional<Number> number) {
  return number ? std::to_string(*number) : "";
}

// A spreadsheet must not take a path of one board for a number or a date.
std::string moves_cell(const Question& question, const Path& path) {
  if (question.notation().convention != Convention::boards) return question.moves(path);
  std::string cell;
  Board board = question.start();
  for (const Move move : path) {
    board.apply(move);
    cell += (cell.empty() ? "" : " -> ") + to_csv_cell(board);
  }
  return cell;
}

CsvCells answer_headers(const Options& options) {
  if (options.distance) return {"distance", "error"};
  CsvCells headers{"distance", "length", "moves"};
  if (options.moves) headers.emplace_back("notation");
  if (options.count) headers.emplace_back("paths");
  if (options.approach == Approach::search)
    headers.insert(headers.end(), {"expanded", "generated"});
  headers.emplace_back("error");
  return headers;
}

CsvCells answer_cells(const Question& question, const Answer& answer) {
  const Options& options = question.options();
  CsvCells cells{answer.solvable ? cell_of(answer.distance) : "-1"};
  if (!options.distance) {
    const std::optional<Solution>& solution = answer.solution;
    cells.push_back(solution ? std::to_string(solution->length()) : "");
    cells.push_back(solution ? moves_cell(question, solution->path) : "unsolvable");
    if (options.moves) cells.emplace_back(convention_names[static_cast<int>(*options.moves)]);
    if (options.count) cells.push_back(cell_of(answer.paths));
    for (const MethodRun& run : answer.runs) {
      cells.push_back(std::to_string(run.result.expanded));
      cells.push_back(std::to_string(run.result.generated));
    }
  }
  cells.emplace_back();
  return cells;
}

CsvCells marks_headers(const Options& options) {
  CsvCells headers{"verdict", "length", "distance", "excess", "explanation"};
  if (options.steps) headers.emplace_back("distances");
  return headers;
}

CsvCells marks_cells(const Options& options, const Marks& marks) {
  const Grade& grade = marks.grade;
  CsvCells cells{std::string(name_of(grade.verdict)), cell_of(grade.length),
                 grade.solvable ? cell_of(grade.distance) : "-1", cell_of(grade.excess()),
                 grade.explanation};
  if (!options.steps) return cells;
  std::string& distances = cells.emplace_back();
  if (!grade.solvable) return cells;
  for (const GradedStep& step : marks.steps) {
    distances += (distances.empty() ? "" : " ") + distance_in_words(true, step.distance);
  }
  return cells;
}

CsvCells failure_cells(const Question& question, const Failure& failure) {
  const std::string text = "line " + std::to_string(question.record.line) + ": " + failure.message;
  if (question.options().command == Command::check)
    return marks_cells(question.options(), {{.verdict = Verdict::error, .explanation = text}});
  CsvCells cells(answer_headers(question.options()).size());
  cells.back() = text;
  return cells;
}

}  // namespace

SheetOptions sheet_options(const Request& request, bool has_byte_order_mark) {
  const bool checks = request.options.command == Command::check;
  return {.titles = checks ? marks_headers(request.options) : answer_headers(request.options),
          .prefix = checks ? "checked_" : "lookup_",
          .has_unusual_goal = parse_goal_name(request.goal.text()) != NamedGoal::standard,
          .has_unusual_rules = request.solving.rules != Rules::single,
          .has_mark = has_byte_order_mark,
          .for_terminal = isatty(STDOUT_FILENO) != 0};
}

CsvCells csv_cells(const Question& question, const Result& result) {
  if (const auto* answer = std::get_if<Answer>(&result)) return answer_cells(question, *answer);
  if (const auto* marks = std::get_if<Marks>(&result))
    return marks_cells(question.options(), *marks);
  return failure_cells(question, std::get<Failure>(result));
}

}  // namespace tilebase::cli
