#include "lookup/cli/sheet_reply.hpp"

#include <unistd.h>

#include <utility>

#include "lookup/cli/search_watch.hpp"
#include "lookup/notation/board_reader.hpp"

namespace tilebase::cli {

SheetOptions sheet_options(const Request& request, CsvCells titles, std::string prefix,
                           bool has_mark) {
  return {.titles = std::move(titles),
          .prefix = std::move(prefix),
          .has_unusual_goal = parse_goal_name(request.goal.text()) != NamedGoal::standard,
          .has_unusual_rules = request.solving.rules != Rules::single,
          .has_mark = has_mark,
          .for_terminal = isatty(STDOUT_FILENO) != 0};
}

std::string cell_of(std::optional<int> number) { return number ? std::to_string(*number) : ""; }

CsvCells answer_titles(const Request& request) {
  const Options& options = request.options;
  if (options.distance) return {"distance", "error"};
  CsvCells titles{"distance", "length", "moves"};
  if (options.moves) titles.emplace_back("notation");
  if (options.count) titles.emplace_back("paths");
  if (options.classroom_method()) titles.insert(titles.end(), {"expanded", "generated"});
  titles.emplace_back("error");
  return titles;
}

ExitCode reply_in_cells(const Question& question, CsvCells& cells) {
  const Options& options = question.request.options;
  std::string text;
  if (options.distance) {
    const ExitCode code = reply(question, text);
    cells = {text.substr(0, text.find_first_of("?\n")), ""};
    return code;
  }
  const Answer answer = answer_to(question, text);
  ExitCode code = code_for(question, answer);
  cells = {"-1", "", "unsolvable"};
  if (answer.solution) {
    const std::string length = std::to_string(answer.solution->length());
    cells = {answer.is_optimal() ? length : "", length, question.moves(answer.solution->path)};
  }
  if (options.moves) cells.emplace_back(convention_names[static_cast<int>(*options.moves)]);
  if (options.count) {
    const SearchWatch watch(question.solver);
    std::string& paths = cells.emplace_back();
    try {
      if (code != exit_unproven)
        paths = std::to_string(count_optimal_paths(question.solver, question.start));
    } catch (const OutOfReach&) {
      code = exit_unproven;
    }
  }
  if (answer.search) {
    cells.push_back(std::to_string(answer.search->expanded));
    cells.push_back(std::to_string(answer.search->generated));
  }
  cells.emplace_back();
  return code;
}

}  // namespace tilebase::cli
