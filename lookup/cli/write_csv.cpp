#include "lookup/cli/write_csv.hpp"

#include <unistd.h>

#include <algorithm>

#include "lookup/cli/writer.hpp"
#include "lookup/notation/goal_reader.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

template <class Number>
std::string cell_of(std::optional<Number> number) {
  return number ? std::to_string(*number) : "";
}

// One function gives both a table's headers and its rows, so that they cannot disagree.
struct Row {
  void add(std::string_view header, std::string cell) {
    if (cells.empty()) cells.reserve(8);
    cells.push_back(is_header ? std::string(header) : std::move(cell));
  }

  bool is_header = false;
  CsvCells cells{};
};

// A spreadsheet must not take a path of one board for a number or a date.
std::string moves_cell(const Question& question, const Path& path) {
  std::string cell;
  if (question.notation().convention != Convention::boards) {
    question.append_moves(path, cell);
    return cell;
  }
  Board board = question.start();
  for (const Move move : path) {
    board.apply(move);
    cell += (cell.empty() ? "" : " -> ") + to_csv_cell(board);
  }
  return cell;
}

// What is known of one board, by one method.
struct Finding {
  std::string distance{};
  std::string length{};
  std::string moves{};
  std::optional<std::uint64_t> paths{};
  const MethodRun* run = nullptr;
  const SearchStats* stats = nullptr;
  std::optional<int> lower_bound{};
  std::string error{};
};

Finding finding_of(const Question& question, const Answer& answer) {
  if (!answer.solvable) return {.distance = "-1", .moves = "unsolvable", .paths = answer.paths};
  Finding found{.distance = cell_of(answer.distance), .paths = answer.paths};
  if (!answer.solution) return found;
  found.length = std::to_string(answer.solution->length());
  if (!question.options().distance) found.moves = moves_cell(question, answer.solution->path);
  found.stats = &answer.solution->stats;
  found.lower_bound = answer.solution->lower_bound;
  return found;
}

Finding finding_of(const Question& question, const MethodRun& run) {
  const SearchResult& result = run.result;
  Finding found{.distance = "-1", .moves = "unsolvable", .run = &run, .stats = &result};
  if (!result.solvable) return found;
  found.length = result.path ? std::to_string(result.path->size()) : "";
  found.distance = result.optimal ? found.length : "";
  found.moves = result.path ? moves_cell(question, *result.path) : "";
  found.lower_bound = result.lower_bound;
  if (result.stopped_by) found.error = limit_in_words(result);
  return found;
}

// "4=3 6=20", since a spreadsheet would take 4:3 for a time.
std::string iterations_cell(const SearchStats& stats) {
  std::string cell;
  for (const Iteration& round : stats.iterations)
    cell += (cell.empty() ? "" : " ") + in_few_digits(round.bound) + "=" +
            std::to_string(round.expanded);
  return cell;
}

void add_search_columns(const Options& options, const Finding& found, Row& row) {
  const SearchStats* stats = found.stats;
  const SearchResult* search = found.run != nullptr ? &found.run->result : nullptr;
  const bool compares = options.approach == Approach::comparison;
  const bool searches = compares || options.approach == Approach::search;
  if (compares)
    row.add("method", found.run != nullptr ? std::string(name_of(found.run->method)) : "");
  if (options.weight)
    row.add("guarantee", search && search->guarantee ? in_few_digits(*search->guarantee) : "");
  if (options.stats || (searches && !options.distance)) {
    row.add("expanded", stats != nullptr ? std::to_string(stats->expanded) : "");
    row.add("generated", stats != nullptr ? std::to_string(stats->generated) : "");
  }
  if (!options.stats && !compares) return;
  const bool has_heuristic = stats != nullptr && !stats->heuristic.empty();
  if (options.stats) row.add("seconds", stats != nullptr ? with_decimals(stats->seconds, 6) : "");
  row.add("estimate", has_heuristic ? in_few_digits(stats->estimate) : "");
  row.add("heuristic", has_heuristic ? stats->heuristic : "");
  if (options.stats) row.add("iterations", stats != nullptr ? iterations_cell(*stats) : "");
  row.add("lower_bound", cell_of(found.lower_bound));
  if (!searches) return;
  row.add("peak_frontier", search != nullptr ? std::to_string(search->peak_frontier) : "");
  row.add("branching_factor",
          search && search->branching_factor ? in_few_digits(*search->branching_factor) : "");
}

CsvCells answer_row(const Options& options, Finding found, bool has_distance, Row row) {
  if (has_distance) row.add("distance", std::move(found.distance));
  if (!options.distance) {
    if (has_distance) row.add("length", std::move(found.length));
    row.add("moves", std::move(found.moves));
    if (options.moves)
      row.add("notation", std::string(convention_names[static_cast<int>(*options.moves)]));
    if (options.count) row.add("paths", cell_of(found.paths));
  }
  add_search_columns(options, found, row);
  row.add("error", std::move(found.error));
  return std::move(row.cells);
}

CsvCells marks_row(const Options& options, const Marks& marks, std::string explanation, Row row) {
  const Grade& grade = marks.grade;
  row.add("verdict", std::string(name_of(grade.verdict)));
  row.add("length", cell_of(grade.length));
  row.add("distance", grade.solvable ? cell_of(grade.distance) : "-1");
  row.add("excess", cell_of(grade.excess()));
  row.add("explanation", std::move(explanation));
  if (options.accept == Accept::either)
    row.add("convention", grade.convention
                              ? std::string(convention_names[static_cast<int>(*grade.convention)])
                              : "");
  if (!options.steps) return std::move(row.cells);
  std::string distances;
  for (const GradedStep& step : marks.steps)
    distances += (distances.empty() ? "" : " ") + distance_in_words(true, step.distance);
  row.add("distances", grade.solvable ? distances : "");
  return std::move(row.cells);
}

std::string explanation_of(const Question& question, const Grade& grade) {
  return grade.explanation +
         (grade.shorter ? "; a shorter path is " + shorter_path(question, grade) : "");
}

SheetOptions sheet_options(const Request& request, SheetOptions options) {
  options.prefix = request.options.command == Command::check ? "checked_" : "lookup_";
  options.has_unusual_goal |= parse_goal_name(request.goal.text()) != NamedGoal::standard;
  options.has_unusual_rules |= request.solving.rules != Rules::single;
  options.has_locks = request.options.lock.has_value();
  options.for_terminal = isatty(STDOUT_FILENO) != 0;
  return options;
}

// A sample of ours has its distances, and a key that is made from it should not say them again. A
// file with other columns, or whose first distance is wrong, is someone's own work to compare.
std::optional<std::size_t> sampled_distances(const Request& request, const SheetWriter& sheet,
                                             const Record* first) {
  constexpr double seconds_to_check = 0.2;
  const CsvCells& names = sheet.own_names();
  const auto is_ours = [](const std::string& name) {
    return is_one_of(name,
                     {"id", "board", "start", "shape", "goal", "rules", "distance", "other_keys"});
  };
  const std::size_t column = std::ranges::find(names, "distance") - names.begin();
  if (column == names.size() || !std::ranges::all_of(names, is_ours) || first == nullptr ||
      first->error || request.options.command != Command::solve ||
      request.options.approach != Approach::solver)
    return std::nullopt;
  try {
    const Solver solver = request.solver_for(*first);
    const Board& start = first->start.value();
    const std::string ours = can_reach(start, solver.goal(), solver.options().rules)
                                 ? cell_of(solver.distance_by(start, Deadline(seconds_to_check)))
                                 : "-1";
    const std::string stated(trimmed(sheet.own_cells(*first)[column]));
    return ours.empty() || stated.empty() || ours == stated ? std::optional(column) : std::nullopt;
  } catch (const InputError&) {  // which the record's own row reports
    return std::nullopt;
  }
}

// Ours goes in its place, and the error column keeps whatever would be lost.
void merge_distance(std::string& stated, Finding& found) {
  const std::string given(trimmed(stated));
  if (found.distance.empty()) {
    if (!found.length.empty() && found.length != given)
      found.error = "the path has " + found.length + " moves, and is not proven shortest";
    return;
  }
  if (!given.empty() && given != found.distance)
    found.error = "the file gave the distance " + given;
  stated = found.distance;
}

}  // namespace

CsvOutput::CsvOutput(const Request& request, const FileHeader& file, const Record* first,
                     SheetOptions options)
    : options_(request.options),
      sheet_(file, first, sheet_options(request, std::move(options))),
      stated_distance_(sampled_distances(request, sheet_, first)) {}

void CsvOutput::write_headers(std::string& out) const {
  sheet_.write_headers(options_.command == Command::check
                           ? marks_row(options_, {}, "", {true})
                           : answer_row(options_, {}, !stated_distance_, {true}),
                       out);
}

void CsvOutput::write(const Question& question, const Result& result, std::string& out) const {
  const Record& record = question.record;
  const auto write_finding = [&](Finding found) {
    CsvCells own = sheet_.own_cells(record);
    if (stated_distance_) merge_distance(own[*stated_distance_], found);
    sheet_.write(record, question.solver, std::move(own),
                 answer_row(options_, std::move(found), !stated_distance_, {}), out);
  };
  const auto write_marks = [&](const Marks& marks, std::string explanation) {
    if (is_part_of_reply(question, marks.grade))
      explanation += "; the text graded is: " + marks.grade.graded;
    sheet_.write(record, question.solver, sheet_.own_cells(record),
                 marks_row(options_, marks, std::move(explanation), {}), out);
  };
  if (const auto* answer = std::get_if<Answer>(&result)) {
    if (answer->runs.empty()) write_finding(finding_of(question, *answer));
    for (const MethodRun& run : answer->runs) write_finding(finding_of(question, run));
  } else if (const auto* marks = std::get_if<Marks>(&result)) {
    write_marks(*marks, explanation_of(question, marks->grade));
  } else {
    const auto& failure = std::get<Failure>(result);
    std::string text = "line " + std::to_string(record.line) + ": " + failure.message;
    if (options_.command == Command::check)
      return write_marks({{.graded = failure.graded.value_or("")}}, std::move(text));
    Finding found = failure.run ? finding_of(question, *failure.run) : Finding{};
    found.error = std::move(text);
    write_finding(std::move(found));
  }
}

void CsvOutput::write_table(std::span<const CsvCells> rows, std::string& out) const {
  sheet_.write_top(out);
  for (const CsvCells& row : rows) sheet_.write_row(row, out);
}

}  // namespace tilebase::cli
