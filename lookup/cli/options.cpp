#include "lookup/cli/options.hpp"

#include <algorithm>

#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/paths.hpp"

namespace tilebase::cli {
namespace {

constexpr Usage usage{
    .program = lookup_name,
    .summary = "Solves sliding-tile puzzles, such as the 8- and 15-puzzle, in the fewest moves.",
    .introduction =
        "A board is its tiles row by row; 0 is the blank, and = a wall. The usual 3x3 goal is "
        "123456780.\n",
    .forms =
        R"(  tilebase-lookup START [GOAL]          the fewest moves, and the boards along the way
  tilebase-lookup --file FILE           every board in a text, CSV or JSON file
  tilebase-lookup check START ANSWER    grade an answer; check --file FILE grades a CSV of them
  tilebase-lookup improve START MOVES   a path that is no longer, and the stretches that it replaced
  tilebase-lookup                       ask for boards
)",
    .examples = R"(  tilebase-lookup 413726058
  tilebase-lookup 413726058 --method astar --heuristic misplaced    A*, with its node counts
  tilebase-lookup 413726058 --format svg > solution.svg             a picture of each move
  tilebase-lookup check '[[1,2,3],[4,5,6],[0,7,8]]' RR
)",
    .more_forms =
        R"(  tilebase-lookup apply START [MOVES]   the board that results
  tilebase-lookup invert [START] MOVES  the moves that undo them
  tilebase-lookup simplify [START] MOVES  without the moves that cancel
)",
    .details =
        R"(MOVES or an ANSWER may be - for standard input, and each command takes --file in their place.
--file FILE --format svg (or html) makes a handout of the file's boards, to print.
--method rotate finds a path on any board at once, with no search; it is seldom the shortest.

Exit status:
  0 done, 1 no, 2 bad input, 3 a table or the system failed, 4 not proven shortest.
)",
    .commands = "check improve apply invert simplify",
    .usual_command = "solve"};

constexpr std::array<std::string_view, 6> command_names{"solve", "check",  "improve",
                                                        "apply", "invert", "simplify"};
constexpr std::array<std::string_view, 6> output_names{"text", "json", "csv", "svg", "dot", "html"};

// The options that parse_options turns into others.
struct Spellings {
  std::optional<Format> format;
  bool json = false;
  std::optional<std::string> method;
  std::vector<std::string> heuristics;
  std::optional<std::string> moves;
};

double as_weight(std::string_view name, const std::string& text) {
  const double weight = parse_real(text).value_or(0);
  if (weight >= 1 && weight <= max_weight) return weight;
  throw InputError(std::string(name) + " takes a number from 1 to " + in_figures(max_weight) +
                   ", such as 1.5, not " + excerpt(text));
}

std::string as_partition(const std::string& text) {
  return lower_case(text) == "usual" ? "" : text;
}

std::vector<Option> table_of(Options& to, Spellings& spelled) {
  constexpr Terms common = Terms().common();
  constexpr Terms solving = only_for("solve");
  constexpr Terms searching = only_for("solve check improve");
  constexpr Terms checking = only_for("check");

  std::vector<Option> options{
      goal_option(into(to.goal, as_text), common),
      rules_option(into(to.rules, as_rules), common),
      lock_option(to.lock, common),
      {"--shape ROWSxCOLS", "the shape of a board that is written as a flat list",
       into(to.shape, parse_shape), common},
      {"--distance", "print only the number of moves: -1 if unsolvable, ? if not proven",
       into(to.distance),
       solving.common().excluding("--hints --count --all --trace --boards --moves --style")},
      {"--moves KIND", "blank (default), tile, numbers or boards; check also takes either",
       into(spelled.moves, as_text), common},
      {"--hints", "every legal move with the distance after it, best first", into(to.hints),
       solving.common()},
      {"--method NAME", "bfs, iddfs, astar (A*), idastar, all (those four), dfs, ucs or greedy",
       into(spelled.method, as_text), solving.common()},
      {"--heuristic NAME",
       "misplaced, manhattan (default), linear-conflict, patterns; or A,B or all",
       into(spelled.heuristics, as_text), solving.common()},
      {"--trace", "list each node with its g, h and f, and the order of expansion", into(to.trace),
       solving.common()},
      {"--format FORMAT",
       "text, json, csv, svg (a picture), html (a handout) or dot (a search tree)",
       into(spelled.format, OneOf<Format>{output_names}), common},
      json_option(spelled.json, Terms()),
      {"--output,-o FILE", "write there; its ending, such as .csv, may stand for --format",
       into(to.output, as_text)},
      {"--key FILE", "check: take each answer's board from this file, by its id",
       into(to.key, as_text), checking},
      {"--totals FIELD", "check: count the verdicts for each value of a field, such as student",
       into(to.totals, as_text), checking.excluding("--steps")},
      {"--steps", "check: each move, with the distance after it", into(to.steps), checking},
      {"--stats", "the search's nodes, seconds, estimate, heuristic and rounds", into(to.stats),
       only_for("solve improve").common()},
      {"--style STYLE", "letters (default), lower, words, arrows, chinese or runs",
       into(to.style, OneOf<Style>{style_names})},
      {"--order LURD", "which optimal path comes first, by the blank's directions",
       into(to.order, parse_order), searching},
      {"--count", "how many optimal paths there are", into(to.count), solving},
      {"--all", "list every optimal path", into(to.all), solving},
      {"--within K", "--count and --all take the paths up to K moves longer too",
       into(to.within, WholeNumber{0, max_within}), solving},
      {"--boards", "draw the boards along the way, however many", into(to.boards),
       only_for("solve apply")},
      {"--weight W", "f = g + W*h, for astar and idastar; the path is at most W times the shortest",
       into(to.weight, as_weight), solving},
      {"--goal-test WHEN", "notice the goal on generate (the default for bfs) or expand",
       into(to.goal_test, OneOf<GoalTest>{goal_test_names}), solving},
      {"--tie-break RULE",
       "among equal priorities: fifo, lifo, deepest (the default for astar), shallowest",
       into(to.tie_break, OneOf<TieBreak>{tie_break_names}), solving},
      {"--node-limit N", "stop a --method after this many nodes (default: 300000000)",
       into(to.node_limit, WholeNumber{1}), solving},
      {"--time-limit SECONDS", "for each search (default: 10, or none for a --method; 0 is none)",
       into(to.time_limit, as_seconds), searching},
      {"--width N", "search by a beam of so many boards, which repeats on any machine",
       into(to.width, WholeNumber{1, max_beam_width}),
       searching.excluding("--hints --count --all --order")},
      {"--patterns PARTITION",
       "the pattern databases to use, such as 5-5-5 or usual; made if missing",
       into(to.patterns, as_partition), searching.excluding("--table")},
      {"--file FILE", "answer every board in the file; - is standard input",
       into(to.file, as_text)},
      {"--input FORM", "the file's form: lines, ids, grids, csv or json (default: auto)",
       into(to.input, OneOf<Form>{form_names})},
      {"--pairs", "the file's boards alternate: start, goal", into(to.pairs),
       solving.excluding("--goal")}};
  to.reading.add_options(options, {});
  options.push_back(threads_option(to.threads, Terms()));
  to.catalog.add_options(options, searching);
  return options;
}

template <class Value>
void add_once(Value value, std::vector<Value>& values) {
  if (std::ranges::count(values, value) == 0) values.push_back(value);
}

// An empty name stays, so that it is refused.
std::vector<std::string_view> names_in(std::string_view list) {
  const std::vector<std::string_view> names = split(list, ", ");
  return names.empty() ? std::vector{list} : names;
}

void choose_heuristics(std::span<const std::string> lists, Options& options) {
  std::vector<std::string_view> names(heuristic_names.begin(), heuristic_names.end());
  names.emplace_back("all");
  for (const std::string& list : lists) {
    for (const std::string_view name : names_in(list)) {
      const std::size_t at = index_of_choice("--heuristic", name, names);
      options.has_all_heuristics |= names[at] == "all";
      for (std::size_t one = 0; one < heuristic_names.size(); ++one) {
        if (one == at || names[at] == "all")
          add_once(static_cast<Heuristic>(one), options.heuristics);
      }
    }
  }
  if (lists.empty())
    options.heuristics = {options.patterns ? Heuristic::patterns : classroom_heuristic};
}

void choose_methods(const std::string& list, Options& options) {
  std::vector<std::string_view> names(method_names.begin(), method_names.end());
  if (!contains(list, ",")) names.insert(names.end(), {"all", "rotate", "table"});
  for (const std::string_view name :
       contains(list, ",") ? names_in(list) : std::vector<std::string_view>{list}) {
    const std::size_t at = index_of_choice("--method", name, names);
    if (at < method_names.size()) add_once(static_cast<Method>(at), options.methods);
    if (names[at] == "all")
      options.methods = {Method::bfs, Method::iddfs, Method::astar, Method::idastar};
    if (names[at] == "rotate") options.approach = Approach::rotation;
  }
  if (options.methods.empty()) return;
  const bool is_one = options.methods.size() == 1 && options.heuristics.size() == 1;
  options.approach = is_one ? Approach::search : Approach::comparison;
}

void choose_convention(const std::string& text, Options& options) {
  std::vector<std::string_view> names(convention_names.begin(), convention_names.end());
  if (options.command == Command::check) names.push_back(either_convention);
  const std::size_t at = index_of_choice("--moves", text, names);
  if (at < convention_names.size()) options.moves = static_cast<Convention>(at);
  if (at == convention_names.size()) options.accept = Accept::either;
}

Format format_by_ending(const std::string& path) {
  const std::string name = lower_case(path);
  const auto is_its = [&](std::string_view format) {
    return name.ends_with("." + std::string(format));
  };
  const auto found = std::ranges::find_if(output_names, is_its);
  if (found != output_names.end()) return static_cast<Format>(found - output_names.begin());
  return is_its("jsonl") ? Format::json : Format::text;
}

std::string what_compares(const Options& options) {
  return options.methods.size() > 1 ? "--method all or a list" : "more than one --heuristic";
}

// A graded sheet keeps its tabs.
std::string endings_for(const Options& options) {
  const std::string tabs = options.format == Format::csv ? " .tsv" : "";
  if (options.command == Command::solve) return ".txt .csv .json .jsonl .svg .html .dot" + tabs;
  if (options.command == Command::check) return ".txt .csv .tsv .json .jsonl";
  return options.command == Command::apply ? ".txt .json .jsonl .svg" : ".txt .json .jsonl";
}

// The table of options cannot say these three kinds of clash, which depend on a value.

void refuse_for_command(const Options& options) {
  const Command command = options.command;
  const Format format = options.format;
  if (command == Command::apply && !options.boards)
    refuse_options("--style", "apply, unless with --boards");
  if (!options.key && !options.totals &&
      std::ranges::count(options.reading.fields, Role::student, &FieldChoice::role) > 0)
    throw InputError("--field student=NAME requires --key or --totals; give one, or leave it out");
  if (!options.count && !options.all)
    refuse_options("--within", "one path, but with --count or --all");
  if (command == Command::solve || format <= Format::json ||
      (command == Command::check && format == Format::csv) ||
      (command == Command::apply && format == Format::svg)) {
    return;
  }
  throw InputError(std::string(command_names[static_cast<int>(command)]) + " cannot write " +
                   std::string(output_names[static_cast<int>(format)]) +
                   "; give --format text or json");
}

void refuse_for_format(const Options& options, bool is_spelled_json) {
  constexpr std::array<std::string_view, output_names.size()> unused{
      "",
      "--distance --boards",
      "--boards --hints --all --trace",
      "--distance --hints --all --count --trace --stats",
      "--distance --boards --hints --all --count --stats",
      "--distance --hints --all --count --trace --stats"};
  const auto format = static_cast<int>(options.format);
  refuse_options(unused[format],
                 is_spelled_json ? "--json" : "--format " + std::string(output_names[format]));
  if (options.format > Format::csv && options.approach == Approach::comparison)
    throw InputError("--format does not go with " + what_compares(options) +
                     ", unless it is text, json or csv");
  if (options.format == Format::dot && options.approach != Approach::search)
    throw InputError("--format dot draws a search tree; give a search, such as --method astar");
}

void refuse_for_method(const Options& options, const std::string& context) {
  const Approach approach = options.approach;
  if (approach != Approach::solver) refuse_options("--hints --count --all --width", context);
  if (approach == Approach::solver || approach == Approach::rotation)
    refuse_options("--trace --heuristic --node-limit --goal-test --tie-break --weight", context);
  if (approach == Approach::comparison)
    refuse_options("--trace --distance", what_compares(options));
  if (approach == Approach::rotation) refuse_options("--order --time-limit --patterns", context);
  if (options.methods.empty()) return;
  const auto none = [&](bool (*test)(Method)) {
    return std::ranges::none_of(options.methods, test);
  };
  if (none(is_informed)) refuse_options("--heuristic --patterns", context);
  if (none(has_frontier)) refuse_options("--goal-test", context);
  if (none(has_priorities)) refuse_options("--tie-break", context);
  if (none(takes_weight)) refuse_options("--weight", context);
  if (std::ranges::count(options.heuristics, Heuristic::patterns) == 0)
    refuse_options("--patterns", "a heuristic other than patterns");
}

void require_no_search_options(const Options& options) {
  for (const auto& [name, is_given] : {std::pair("--trace", options.trace),
                                       {"--weight", options.weight.has_value()},
                                       {"--goal-test", options.goal_test.has_value()},
                                       {"--tie-break", options.tie_break.has_value()},
                                       {"--node-limit", options.node_limit.has_value()}}) {
    if (is_given)
      throw InputError(std::string(name) + " requires --method; give one, such as --method astar");
  }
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
  options.format = spelled.json
                       ? Format::json
                       : spelled.format.value_or(format_by_ending(options.output.value_or("")));
  if (spelled.format != options.format) refuse_options("--format", "--json");
  if (spelled.moves) choose_convention(*spelled.moves, options);
  choose_heuristics(spelled.heuristics, options);
  const std::string search = spelled.method ? "--method " + *spelled.method : "--heuristic";
  // A heuristic is for A*, unless another search is named.
  if (!spelled.method && !spelled.heuristics.empty()) spelled.method = "astar";
  if (spelled.method) choose_methods(*spelled.method, options);

  refuse_for_command(options);
  refuse_for_format(options, spelled.json);
  refuse_misleading_ending(options.output.value_or(""), endings_for(options));
  if (spelled.method) refuse_for_method(options, search);
  if (!spelled.method) require_no_search_options(options);
  if (options.distance && options.approach == Approach::solver)
    refuse_options("--order", "--distance");
  if (options.moves > Convention::tile) refuse_options("--style", "moves that are not directions");
  return options;
}

}  // namespace tilebase::cli
