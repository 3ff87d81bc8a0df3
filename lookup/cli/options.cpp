#include "lookup/cli/options.hpp"

#include <algorithm>

namespace tilebase::cli {
namespace {

constexpr Usage usage{
    .program = lookup_name,
    .summary = "Optimal answers for sliding-tile puzzles.",
    .commands =
        R"(  tilebase-lookup START [GOAL]          the fewest moves, and the boards along the way
  tilebase-lookup --file FILE           every board in a file, or on standard input
  tilebase-lookup check START ANSWER    grade an answer
  tilebase-lookup                       ask for boards
)",
    .examples = R"(  tilebase-lookup 283104765 spiral
  tilebase-lookup '[[8,6,7],[2,5,4],[3,0,1]]' --distance
  tilebase-lookup check '1 2 3/4 5 6/0 7 8' RR
)",
    .more_commands =
        R"(  tilebase-lookup check --file FILE     grade CSV or JSON lines that have a board and an answer
  tilebase-lookup apply START [MOVES]   the board that results; MOVES may be - for standard input
  tilebase-lookup invert [START] MOVES  the moves that undo them
  tilebase-lookup simplify [START] MOVES  without the moves that cancel
)",
    .notes = R"(Exit status:
  0 done, 1 no, 2 bad input, 3 a table or the system failed, 4 not proven shortest.
)"};

std::string named(std::string_view option, std::string_view value) {
  return std::string(option) + " " + std::string(value);
}

void refuse_for_command(const Options& given) {
  const Command command = given.command();
  if (command == Command::solve) return forbid({given.steps}, "solving, only with check");
  const std::string_view name = command_names[static_cast<int>(command)];
  forbid({given.distance, given.method, given.hints, given.count, given.all, given.pairs}, name);
  if (command != Command::apply) forbid({given.boards}, name);
  const bool has_form = given.form() <= Format::json ||
                        (command == Command::check && given.form() == Format::csv) ||
                        (command == Command::apply && given.form() == Format::svg);
  if (!has_form) {
    throw InputError(std::string(name) + " cannot write " +
                     std::string(output_names[static_cast<int>(given.form())]) +
                     "; leave out --format");
  }
  if (command == Command::check) return;
  forbid({given.steps, given.order, given.file, given.input, given.time_limit, given.threads,
          given.catalog.table, given.catalog.tables, given.catalog.no_generate},
         name);
  if (command == Command::apply && !given.boards)
    forbid({given.style}, "apply, unless with --boards");
}

void refuse_for_format(const Options& given) {
  const Format form = given.form();
  if (given.format && *given.format != form) forbid({given.format}, "--json");
  const std::string context =
      given.json ? "--json" : named("--format", output_names[static_cast<int>(form)]);
  if (form != Format::text && form != Format::csv) forbid({given.distance}, context);
  if (form != Format::text && form != Format::svg) forbid({given.boards}, context);
  if (form <= Format::json) return;
  forbid({given.hints, given.all}, context);
  if (form != Format::csv) forbid({given.count}, context);
  if (form != Format::dot) forbid({given.trace}, context);
  if (given.way() == Way::all) forbid({given.format}, "--method all, unless it is text or json");
  if (form == Format::dot && !given.classroom_method()) {
    throw InputError("--format dot draws a classroom search; give one, such as --method astar");
  }
}

void refuse_for_method(const Options& given) {
  const Way way = given.way();
  const std::string context = way == Way::table
                                  ? "an answer from a table (see --method)"
                                  : named("--method", way_names[static_cast<int>(way)]);
  if (way != Way::table) forbid({given.hints, given.count, given.all}, context);
  if (way > Way::all) {
    forbid({given.trace, given.heuristic, given.node_limit, given.goal_test, given.tie_break},
           context);
  }
  if (way == Way::table && given.distance) forbid({given.order}, "--distance");
  if (way == Way::all) forbid({given.trace, given.distance}, context);
  if (way == Way::rotate) forbid({given.order, given.time_limit}, context);
  if (const std::optional<Method> method = given.classroom_method()) {
    if (!is_informed(*method)) forbid({given.heuristic}, context);
    if (!has_frontier(*method)) forbid({given.goal_test}, context);
    if (!has_priorities(*method)) forbid({given.tie_break}, context);
  }
}

}  // namespace

Options::Options() : CommandLine(usage) {}

Command Options::command() const {
  const std::string first = words().empty() ? "" : words().front();
  return static_cast<Command>(std::ranges::find(command_names, first) - command_names.begin());
}

void Options::refuse_clashes() const {
  if (distance) forbid({hints, count, all, trace, boards, moves, style}, "--distance");
  if (pairs) forbid({goal}, "--pairs");
  if (moves && *moves > Convention::tile) forbid({style}, "moves that are not directions");
  refuse_for_command(*this);
  refuse_for_format(*this);
  refuse_for_method(*this);
}

}  // namespace tilebase::cli
