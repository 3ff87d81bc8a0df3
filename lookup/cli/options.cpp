#include "lookup/cli/options.hpp"

namespace tilebase::cli {
namespace {

constexpr Usage usage{
    .program = lookup_name,
    .summary = "Solves sliding-tile puzzles, such as the 8- and 15-puzzle, in the fewest moves.",
    .introduction =
        "A board is its tiles row by row, and 0 is the blank. The usual 3x3 goal is 123456780.\n",
    .forms =
        R"(  tilebase-lookup START [GOAL]          the fewest moves, and the boards along the way
  tilebase-lookup --file FILE           every board in a text, CSV or JSON file
  tilebase-lookup check START ANSWER    grade an answer; check --file FILE grades a CSV of them
  tilebase-lookup                       ask for boards
)",
    .examples = R"(  tilebase-lookup 413726058
  tilebase-lookup '[[8,6,7],[2,5,4],[3,0,1]]' --distance
  tilebase-lookup 413726058 --method astar --heuristic misplaced    A*, with its node counts
  tilebase-lookup 413726058 --format svg > solution.svg             a picture of each move
  tilebase-lookup check '1 2 3/4 5 6/0 7 8' RR
)",
    .more_forms =
        R"(  tilebase-lookup apply START [MOVES]   the board that results; MOVES may be - for standard input
  tilebase-lookup apply --file FILE     the same for CSV or JSON lines of boards and moves
  tilebase-lookup invert [START] MOVES  the moves that undo them
  tilebase-lookup simplify [START] MOVES  without the moves that cancel
)",
    .details =
        R"(--method rotate finds a path on any board at once, with no search; it is seldom the shortest.

Exit status:
  0 done, 1 no, 2 bad input, 3 a table or the system failed, 4 not proven shortest.
)",
    .commands = "check apply invert simplify",
    .usual_command = "solve"};

constexpr std::array<std::string_view, 5> command_names{"solve", "check", "apply", "invert",
                                                        "simplify"};
constexpr std::array<std::string_view, 5> output_names{"text", "json", "csv", "svg", "dot"};

// The options that parse_options turns into others.
struct Spellings {
  std::optional<Format> format;
  bool json = false;
  std::optional<std::string> method;
};

std::vector<Option> table_of(Options& to, Spellings& spelled) {
  constexpr Terms common = Terms().common();
  constexpr Terms solving = only_for("solve");
  constexpr Terms searching = only_for("solve check");
  constexpr Terms reading_files = only_for("solve check apply");
  constexpr Terms of_a_method = solving.needing("--method");
  std::vector<Option> options{
      goal_option(into(to.goal, as_text), common),
      rules_option(into(to.rules, as_rules), common),
      {"--shape ROWSxCOLS", "the shape of a board that is written as a flat list",
       into(to.shape, parse_shape), common},
      {"--distance", "print only the number of moves: -1 if unsolvable, ? if not proven",
       into(to.distance),
       solving.common().excluding("--hints --count --all --trace --boards --moves --style")},
      {"--moves KIND", "name moves for the blank (default) or the tile; or numbers, or boards",
       into(to.moves, OneOf<Convention>{convention_names}), common},
      {"--hints", "every legal move with the distance after it, best first", into(to.hints),
       solving.common()},
      {"--method NAME", "bfs, iddfs, astar (A*), idastar, all (those four), dfs, ucs or greedy",
       into(spelled.method, as_text), solving.common()},
      {"--heuristic NAME", "misplaced, manhattan (default), linear-conflict, euclidean or nilsson",
       into(to.heuristic, OneOf<Heuristic>{heuristic_names}), of_a_method.common()},
      {"--trace", "list each node that the search generates", into(to.trace), of_a_method.common()},
      {"--format FORMAT", "text, json, csv, svg (a picture) or dot (a search tree, for Graphviz)",
       into(spelled.format, OneOf<Format>{output_names}), common},
      json_option(spelled.json, Terms()),
      {"--steps", "check: each move, with the distance after it", into(to.steps),
       only_for("check")},
      {"--style STYLE", "letters (default), lower, words, arrows, chinese or runs",
       into(to.style, OneOf<Style>{style_names})},
      {"--order LURD", "which optimal path comes first, by the blank's directions",
       into(to.order, parse_order), searching},
      {"--count", "how many optimal paths there are", into(to.count), solving},
      {"--all", "list every optimal path", into(to.all), solving},
      {"--boards", "draw the boards along the way, however many", into(to.boards),
       only_for("solve apply")},
      {"--goal-test WHEN", "notice the goal on generate (the default for bfs) or expand",
       into(to.goal_test, OneOf<GoalTest>{goal_test_names}), of_a_method},
      {"--tie-break RULE",
       "among equal priorities: fifo, lifo, deepest (the default for astar), shallowest",
       into(to.tie_break, OneOf<TieBreak>{tie_break_names}), of_a_method},
      {"--node-limit N", "stop a --method after this many nodes (default: 300000000)",
       into(to.node_limit, WholeNumber{1}), of_a_method},
      {"--time-limit SECONDS", "for each search (default: 10, or none for a --method; 0 is none)",
       into(to.time_limit, as_seconds), searching},
      {"--file FILE", "answer every board in the file; - is standard input", into(to.file, as_text),
       reading_files},
      {"--input FORM", "the file's form: lines, ids, grids, csv or json (default: auto)",
       into(to.input, OneOf<Form>{form_names}), reading_files},
      {"--pairs", "the file's boards alternate: start, goal", into(to.pairs),
       solving.excluding("--goal")}};
  to.reading.add_options(options, {});
  options.push_back(threads_option(to.threads, reading_files));
  to.catalog.add_options(options, searching);
  return options;
}

void choose_method(const std::string& text, Options& options) {
  constexpr std::array approaches{Approach::comparison, Approach::rotation, Approach::solver};
  std::vector<std::string_view> names(method_names.begin(), method_names.end());
  names.insert(names.end(), {"all", "rotate", "table"});
  const std::size_t at = index_of_choice("--method", text, names);
  if (at < method_names.size()) {
    options.approach = Approach::search;
    options.method = static_cast<Method>(at);
  } else {
    options.approach = approaches.at(at - method_names.size());
  }
}

// The table of options cannot say these three kinds of clash, which depend on a value.

void refuse_for_command(const Options& options) {
  const Command command = options.command;
  const Format format = options.format;
  if (command == Command::apply && !options.boards)
    refuse_options("--style", "apply, unless with --boards");
  if (command == Command::solve || format <= Format::json ||
      (command == Command::check && format == Format::csv) ||
      (command == Command::apply && format == Format::svg)) {
    return;
  }
  throw InputError(std::string(command_names[static_cast<int>(command)]) + " cannot write " +
                   std::string(output_names[static_cast<int>(format)]) + "; leave out --format");
}

void refuse_for_format(const Options& options, bool is_spelled_json) {
  constexpr std::array<std::string_view, output_names.size()> unused{
      "", "--distance --boards", "--boards --hints --all --trace",
      "--distance --hints --all --count --trace", "--distance --boards --hints --all --count"};
  const auto format = static_cast<int>(options.format);
  refuse_options(unused[format],
                 is_spelled_json ? "--json" : "--format " + std::string(output_names[format]));
  if (options.format > Format::json && options.approach == Approach::comparison)
    refuse_options("--format", "--method all, unless it is text or json");
  if (options.format == Format::dot && options.approach != Approach::search)
    throw InputError("--format dot draws a search tree; give a search, such as --method astar");
}

void refuse_for_method(const Options& options, const std::string& context) {
  const Approach approach = options.approach;
  if (approach != Approach::solver) refuse_options("--hints --count --all", context);
  if (approach == Approach::solver || approach == Approach::rotation)
    refuse_options("--trace --heuristic --node-limit --goal-test --tie-break", context);
  if (approach == Approach::comparison) refuse_options("--trace --distance", context);
  if (approach == Approach::rotation) refuse_options("--order --time-limit", context);
  if (approach != Approach::search) return;
  if (!is_informed(options.method)) refuse_options("--heuristic", context);
  if (!has_frontier(options.method)) refuse_options("--goal-test", context);
  if (!has_priorities(options.method)) refuse_options("--tie-break", context);
}

}  // namespace

std::optional<Options> parse_options(std::span<char*> command_line) {
  Options options;
  Spellings spelled;
  std::optional<Arguments> arguments =
      parse_command_line(usage, table_of(options, spelled), command_line);
  if (!arguments) return std::nullopt;
  options.command = choice_of<Command>("the command", arguments->command, command_names);
  options.words = std::move(arguments->words);
  options.format = spelled.json ? Format::json : spelled.format.value_or(Format::text);
  if (spelled.format != options.format) refuse_options("--format", "--json");
  if (spelled.method) choose_method(*spelled.method, options);

  refuse_for_command(options);
  refuse_for_format(options, spelled.json);
  if (spelled.method) refuse_for_method(options, "--method " + *spelled.method);
  if (options.distance && options.approach == Approach::solver)
    refuse_options("--order", "--distance");
  if (options.moves > Convention::tile) refuse_options("--style", "moves that are not directions");
  return options;
}

}  // namespace tilebase::cli
