#include "lookup/cli/request.hpp"

#include "lookup/cli/search_watch.hpp"
#include "lookup/notation/board_reader.hpp"
#include "lookup/notation/move_reader.hpp"
#include "lookup/program/program.hpp"

namespace tilebase::cli {
namespace {

constexpr std::string_view usage = R"(Optimal answers for sliding-tile puzzles.

Usage:
  tilebase-lookup START [GOAL]          the verdict, the moves and the boards along the way
  tilebase-lookup --file FILE           every board in a file; - or a pipe is standard input
  tilebase-lookup check START ANSWER    grade an answer
  tilebase-lookup check --file FILE     grade a CSV with columns board, answer and perhaps goal
  tilebase-lookup                       on a terminal, ask for boards

Boards: 283104765, '2 8 3/1 0 4/7 6 5', '[[2,8,3],[1,0,4],[7,6,5]]' and most other forms.
Example: tilebase-lookup 283104765 spiral
Exit: 0 done, 1 no, 2 bad input, 3 a table or the system failed, 4 not proven shortest.
)";

std::string_view method_name(const Arguments& arguments) {
  constexpr std::array<std::string_view, 7> names{"table",   "bfs",    "iddfs", "astar",
                                                  "idastar", "rotate", "all"};
  return names[arguments.choice<int>("--method", names).value_or(0)];
}

std::vector<Method> methods_of(const Arguments& arguments) {
  const std::string_view name = method_name(arguments);
  std::vector<Method> methods;
  for (const Method method : {Method::bfs, Method::iddfs, Method::astar, Method::idastar}) {
    if (name == "all" || name == name_of(method)) methods.push_back(method);
  }
  return methods;
}

}  // namespace

Syntax lookup_syntax() {
  return {lookup_name,
          usage,
          {goal_option,
           rules_option,
           {"--shape", "ROWSxCOLS", "the shape of a board that is written as a flat list"},
           {"--file", "FILE", "answer every board in the file"},
           {"--input", "FORM", "the file's form: lines, ids, grids, csv or json (default: auto)"},
           {"--pairs", "", "the file's boards alternate: start, goal"},
           {"--field", "ROLE=NAME",
            "that column or key is the board, goal, answer, rules, shape or id; or ignore"},
           {"--blank", "SYMBOL", "this stands for the blank; a board of letters has A for 1"},
           {"--column-major", "", "flat boards are listed column by column"},
           {"--distance", "", "print only the distance, -1 if unsolvable, or ? if not proven"},
           json_option,
           {"--moves", "KIND", "blank (the default) or tile: whose direction; numbers; boards"},
           {"--style", "STYLE", "letters (the default), lower, words, arrows, chinese or runs"},
           {"--order", "LURD", "which optimal path comes first, by the blank's directions"},
           {"--hints", "", "every legal move with the distance after it, best first"},
           {"--count", "", "how many optimal paths there are"},
           {"--all", "", "list every optimal path"},
           {"--boards", "", "draw the boards along the way, however many"},
           {"--time-limit", "SECONDS", "for each board beyond a table (default: 10; 0 is none)"},
           {"--method", "NAME",
            "search with no table: bfs, iddfs, astar, idastar, or all of these; rotate"},
           {"--heuristic", "NAME", "misplaced, manhattan (the default) or linear-conflict"},
           {"--trace", "", "list each state that the search generates"},
           {"--node-limit", "N", "stop a --method after this many states (default: 300000000)"},
           threads_option,
           table_option,
           tables_option}};
}

Request::Request(const Arguments& arguments)
    : catalog(arguments.catalog()),
      goal(arguments.text("--goal")),
      methods(methods_of(arguments)),
      has_rules(arguments.has("--rules")),
      has_order(arguments.has("--order")),
      rotate(method_name(arguments) == "rotate"),
      heuristic(arguments.choice<Heuristic>("--heuristic", heuristic_names)
                    .value_or(Heuristic::manhattan)),
      node_limit(arguments.number("--node-limit", 1).value_or(default_node_limit)),
      threads(arguments.threads()),
      json(arguments.has("--json")),
      distance_only(arguments.has("--distance")),
      hints(arguments.has("--hints")),
      count(arguments.has("--count")),
      all_paths(arguments.has("--all")),
      trace(arguments.has("--trace")),
      all_boards(arguments.has("--boards")) {
  solving.rules = arguments.rules();
  if (const auto order = arguments.text("--order")) solving.order = parse_order(*order);
  solving.time_limit = arguments.seconds("--time-limit");
  solving.threads = threads;
  watch_searches(solving);
  reading.form = arguments.choice<Form>("--input", form_names).value_or(Form::automatic);
  if (const auto shape = arguments.text("--shape")) reading.style.shape = parse_shape(*shape);
  if (const auto blank = arguments.text("--blank")) reading.style.blank = parse_blank(*blank);
  reading.style.column_major = arguments.has("--column-major");
  reading.pairs = arguments.has("--pairs");
  reading.goal_is_given = goal.has_value();
  for (const std::string& field : arguments.texts("--field")) {
    reading.fields.push_back(parse_field_choice(field));
  }
  notation = {arguments.choice<Convention>("--moves", convention_names).value_or(Convention::blank),
              arguments.choice<Style>("--style", style_names).value_or(Style::letters)};

  if (distance_only) {
    arguments.forbid(
        {"--json", "--hints", "--count", "--all", "--trace", "--boards", "--moves", "--style"},
        "--distance");
    if (methods.empty()) arguments.forbid({"--order"}, "--distance");
  }
  if (json) arguments.forbid({"--boards"}, "--json");
  if (notation.convention > Convention::tile)
    arguments.forbid({"--style"}, "moves that are not directions");
  if (rotate) arguments.forbid({"--order", "--time-limit"}, "--method rotate");
  if (methods.size() == 1 && !is_informed(methods.front())) {
    arguments.forbid({"--heuristic"}, "--method " + std::string(name_of(methods.front())));
  }
  if (reading.pairs) arguments.forbid({"--goal"}, "--pairs");
  if (methods.empty()) {
    arguments.forbid({"--trace", "--heuristic", "--node-limit"},
                     rotate ? "--method rotate" : "an answer from a table (see --method)");
  }
  if (rotate || !methods.empty()) arguments.forbid({"--hints", "--count", "--all"}, "--method");
  if (methods.size() > 1) arguments.forbid({"--trace", "--distance"}, "--method all");
  // A goal with a shape of its own lends it to flat starts, and a bad one stops a batch at once.
  if (!goal) return;
  try {
    const Goal parsed = parse_goal(*goal, reading.style);
    const Board* board = std::get_if<Board>(&parsed);
    if (board != nullptr && board->shape().rows != board->shape().cols) {
      reading.style.shape = board->shape();
    }
  } catch (const InputError& error) {
    if (error.message().code != Code::ambiguous) throw;  // or else each start will lend it a shape
  }
}

Goal Request::goal_for(const Board& start) const {
  BoardStyle style = reading.style;
  style.usual_shape = start.shape();
  return goal ? parse_goal(*goal, style) : NamedGoal::standard;
}

const Solver& Solvers::of(const Record& record) {
  const Board& start = record.start.value();
  const Rules rules = record.rules.value_or(request_.solving.rules);
  if (!record.goal && usual_ != nullptr && usual_->options().rules == rules &&
      usual_->goal().shape() == start.shape())
    return *usual_;
  const Board goal =
      goal_board(record.goal ? *record.goal : request_.goal_for(start), start.shape());
  require_same_shape(start, goal);
  const Solver& solver = make(goal, rules);
  if (!record.goal) usual_ = &solver;
  return solver;
}

const Solver& Solvers::make(const Board& goal, Rules rules) {
  for (const std::unique_ptr<Solver>& solver : made_) {
    if (solver->goal() == goal && solver->options().rules == rules) return *solver;
  }
  if (made_.size() == 16) {
    made_.clear();
    usual_ = nullptr;
  }
  SolverOptions options = request_.solving;
  options.rules = rules;
  made_.push_back(std::make_unique<Solver>(goal, request_.catalog, options));
  const Solver& solver = *made_.back();
  if (!solver.has_table() && !solver.has_patterns() && request_.methods.empty() &&
      !request_.rotate) {
    const Remedy remedy = solver.missing_tables();
    if (!remedy.choices.empty()) missing_table_ = in_program_terms(remedy).substr(5);
  }
  return solver;
}

void note_missing_table(const std::string& command) {
  if (command.empty()) return;
  print_aside("note: there is no table for this puzzle yet; for fast answers, run: " + command +
              "\n");
}

}  // namespace tilebase::cli
