// From a question to its result: the only file that asks the library for answers.
#include <utility>

#include "lookup/cli/result.hpp"
#include "lookup/cli/search_watch.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

Answer answer_with(std::optional<Solution> solution) {
  Answer answer{solution.has_value()};
  if (solution && solution->is_optimal()) answer.distance = solution->length();
  answer.solution = std::move(solution);
  return answer;
}

Answer distance_alone(const Question& question) try {
  const std::optional<int> distance = question.solver->distance(question.start());
  return {distance.has_value(), distance};
} catch (const OutOfReach&) {
  return {.solvable = true};
}

Answer from_solver(const Question& question) {
  const Options& options = question.options();
  const Solver& solver = *question.solver;
  const Board& start = question.start();
  const SearchWatch watch(solver);
  Answer answer = options.distance ? distance_alone(question) : answer_with(solver.solve(start));
  if (options.format == Format::json) answer.rank = solver.rank(start);
  if (answer.solvable && !answer.distance) return answer;
  try {
    if (options.count) answer.paths = count_optimal_paths(solver, start);
    if (options.hints) answer.hints = hints(solver, start);
    answer.lists_paths = options.all;
  } catch (const OutOfReach&) {
    answer.is_cut_short = true;
  }
  return answer;
}

// In a comparison, each method takes the options that it has a use for.
SearchOptions search_options(const Question& question, Method method) {
  const Options& given = question.options();
  return {.method = method,
          .heuristic = question.request.heuristic,
          .rules = question.rules(),
          .order = question.request.solving.order,
          .node_limit = given.node_limit.value_or(default_node_limit),
          .deadline = Deadline(given.time_limit.value_or(0)),
          .goal_test = has_frontier(method) ? given.goal_test : std::nullopt,
          .tie_break = has_priorities(method) ? given.tie_break : std::nullopt};
}

MethodRun run_method(const Question& question, Method method, const Trace& trace = {}) {
  SearchOptions options = search_options(question, method);
  if (question.options().trace) options.trace = trace;
  return {method, search(question.start(), question.solver->goal(), options)};
}

// Throws OutOfReach if the search stopped at a limit.
Answer answer_of(const Question& question, const MethodRun& run) {
  const SearchResult& result = run.result;
  if (result.stopped_by) {
    const std::string nodes = counted(result.generated, "node");
    const std::string stronger = ", or choose a stronger --method or --heuristic";
    const std::array<std::string, 3> reasons{
        "its limit of " + nodes + "; raise --node-limit" + stronger,
        "its limit of " + nodes + ", which fill its memory; --method idastar needs none",
        "its time limit, after " + nodes + "; raise --time-limit" + stronger};
    throw OutOfReach("the board is solvable, but " +
                     name_of(run.method, question.request.heuristic) + " stopped at " +
                     reasons.at(static_cast<int>(*result.stopped_by)));
  }
  if (!result.path) return {};
  if (result.optimal)
    return answer_with(Solution{*result.path, static_cast<int>(result.path->size())});
  return {.solvable = true,
          .solution = Solution{*result.path, question.solver->lower_bound(question.start())}};
}

Answer from_search(const Question& question, const Trace& trace) {
  MethodRun run = run_method(question, question.options().method, trace);
  Answer answer = answer_of(question, run);
  answer.runs.push_back(std::move(run));
  return answer;
}

// With no table, a search that has just proven the answer spares the solver another.
Answer from_comparison(const Question& question) {
  std::vector<MethodRun> runs;
  for (const Method method : {Method::bfs, Method::iddfs, Method::astar, Method::idastar}) {
    runs.push_back(run_method(question, method));
  }
  const auto proof = std::find_if(runs.begin(), runs.end(),
                                  [](const MethodRun& run) { return run.result.optimal; });
  Answer answer = proof == runs.end() || question.solver->has_table() ? from_solver(question)
                                                                      : answer_of(question, *proof);
  answer.runs = std::move(runs);
  return answer;
}

SearchTree tree_of(const Question& question) {
  SearchTree tree{"", {question.options().method, {}}};
  tree.graph =
      search_tree(question.start(), question.solver->goal(),
                  search_options(question, tree.run.method), question.notation(), &tree.run.result);
  return tree;
}

Result solve(const Question& question, const Trace& trace) {
  const Approach approach = question.options().approach;
  if (approach == Approach::solver) return from_solver(question);
  if (approach == Approach::comparison) return from_comparison(question);
  if (approach == Approach::rotation) return answer_with(question.solver->rotate(question.start()));
  if (question.options().format == Format::dot) return tree_of(question);
  return from_search(question, trace);
}

Marks marks_of(const Question& question) {
  const Solver& solver = *question.solver;
  const SearchWatch watch(solver);
  Marks marks{grade(solver, question.start(), question.record.wanted, question.notation(),
                    question.request.reading.style)};
  const Remedy& remedy = marks.grade.remedy;
  if (!remedy.choices.empty()) marks.grade.explanation += " (" + as_options(remedy.choices) + ")";
  if (marks.grade.verdict == Verdict::error) throw InputError(marks.grade.explanation);
  if (question.options().steps) marks.steps = grade_steps(solver, question.start(), marks.grade);
  return marks;
}

// A command on moves has a goal only if one is given. It then says which tiles may be alike.
std::optional<Board> given_goal(const Question& question) {
  if (!question.options().goal && !question.record.goal) return std::nullopt;
  return question.request.goal_for(question.record);
}

Applied applied(const Question& question) {
  const std::optional<Board> goal = given_goal(question);
  Path path = parse_path(question.record.wanted, question.start(), question.rules(),
                         question.notation().convention, question.request.reading.style);
  const Board end = after_path(question.start(), path, question.rules());
  return {std::move(path), end, goal ? std::optional(is_solved(end, *goal)) : std::nullopt};
}

WrittenPath rewritten(const Question& question) {
  const Options& options = question.options();
  given_goal(question);  // refuses a start with other tiles
  const RewriteOptions how{question.rules(), options.moves, options.style, question.record.start,
                           question.request.reading.style};
  return options.command == Command::invert ? invert_moves(question.record.wanted, how)
                                            : simplify_moves(question.record.wanted, how);
}

ExitCode exit_code_of(const Question& question, const Answer& answer) {
  if (!answer.solvable) return exit_no;
  const bool is_whole = answer.distance && !answer.is_cut_short && !misses_order(question, answer);
  return is_whole ? exit_done : exit_unproven;
}

}  // namespace

Result ask(const Question& question, const Trace& trace) {
  const Command command = question.options().command;
  if (command == Command::solve) return solve(question, trace);
  if (command == Command::check) return marks_of(question);
  if (command == Command::apply) return applied(question);
  return rewritten(question);
}

void list_paths(const Question& question, Answer& answer,
                const std::function<void(const Path&)>& visit) try {
  const SearchWatch watch(*question.solver);
  for_each_optimal_path(*question.solver, question.start(), visit);
} catch (const OutOfReach&) {
  answer.is_cut_short = true;
}

bool misses_order(const Question& question, const Answer& answer) {
  return question.options().order && answer.solution && answer.solution->may_be_out_of_order;
}

ExitCode exit_code_of(const Question& question, const Result& result) {
  if (const auto* answer = std::get_if<Answer>(&result)) return exit_code_of(question, *answer);
  if (const auto* tree = std::get_if<SearchTree>(&result))
    return exit_code_of(question, answer_of(question, tree->run));
  if (const auto* failure = std::get_if<Failure>(&result)) return failure->code;
  const auto* marks = std::get_if<Marks>(&result);
  if (marks == nullptr || marks->grade.verdict == Verdict::optimal) return exit_done;
  return marks->grade.verdict == Verdict::valid ? exit_unproven : exit_no;
}

}  // namespace tilebase::cli
