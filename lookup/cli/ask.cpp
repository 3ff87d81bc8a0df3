// From a question to its result: the only file that asks the library for answers.
#include <chrono>
#include <utility>

#include "lookup/cli/result.hpp"
#include "lookup/cli/search_watch.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/paths.hpp"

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
  const bool needs_path = !options.distance || options.stats || options.width;
  Answer answer = !needs_path ? distance_alone(question) : answer_with(solver.solve(start));
  if (options.format == Format::json) answer.rank = solver.rank(start);
  if (answer.solvable && !answer.distance) return answer;
  try {
    if (options.count) answer.paths = count_paths(solver, start, options.within.value_or(0));
    if (options.hints) answer.hints = hints(solver, start);
    answer.lists_paths = options.all;
  } catch (const OutOfReach&) {
    answer.is_cut_short = true;
  }
  return answer;
}

// In a comparison, each method takes the options that it has a use for.
SearchOptions search_options(const Question& question, Method method, Heuristic heuristic) {
  const Options& given = question.options();
  return {.method = method,
          .heuristic = heuristic,
          .rules = question.rules(),
          .order = question.request.solving.order,
          .node_limit = given.node_limit.value_or(default_node_limit),
          .deadline = Deadline(given.time_limit.value_or(0)),
          .goal_test = has_frontier(method) ? given.goal_test : std::nullopt,
          .tie_break = has_priorities(method) ? given.tie_break : std::nullopt,
          .weight = takes_weight(method) ? given.weight.value_or(1) : 1,
          .patterns_from = question.solver};
}

MethodRun run_method(const Question& question, Method method, Heuristic heuristic,
                     const Trace& trace = {}) {
  SearchOptions options = search_options(question, method, heuristic);
  options.trace = trace;
  return {method, heuristic, search(question.start(), question.solver->goal(), options)};
}

std::string why_stopped(const MethodRun& run) {
  const std::string nodes = counted(run.result.generated, "node");
  const std::string stronger = ", or choose a stronger --method or --heuristic";
  const std::array<std::string, 3> reasons{
      "its limit of " + nodes + "; raise --node-limit" + stronger,
      "its limit of " + nodes + ", which fill its memory; --method idastar needs none",
      "its time limit, after " + nodes + "; raise --time-limit" + stronger};
  return "the board is solvable, but " + name_of(run.method, run.heuristic) + " stopped at " +
         reasons.at(static_cast<int>(run.result.stopped_by.value()));
}

// Of a search that did not stop at a limit.
Answer answer_of(const Question& question, const SearchResult& result) {
  if (!result.path) return {};
  if (result.optimal)
    return answer_with(Solution{*result.path, static_cast<int>(result.path->size())});
  const int bound = std::max(result.lower_bound, question.solver->lower_bound(question.start()));
  return {.solvable = true, .solution = Solution{*result.path, bound}};
}

Result from_search(const Question& question, const Trace& trace) {
  const Options& options = question.options();
  MethodRun run = run_method(question, options.methods.front(), options.heuristics.front(), trace);
  if (run.result.stopped_by)
    return Failure{why_stopped(run), exit_failure,
                   options.stats ? std::optional(run) : std::nullopt};
  Answer answer = answer_of(question, run.result);
  answer.runs.push_back(std::move(run));
  return answer;
}

// Some puzzles have no pattern databases, and some runs may make none.
bool can_use(const Question& question, Heuristic heuristic) try {
  if (question.options().has_all_heuristics) heuristic_for(*question.solver, heuristic);
  return true;
} catch (const Error& error) {
  warn_once({"--heuristic all leaves out " + std::string(name_of(heuristic)) + ", since " +
             error.message().cause});
  return false;
}

// With no table, a search that has just proven the answer spares the solver another.
Answer from_comparison(const Question& question) {
  std::vector<MethodRun> runs;
  for (const Method method : question.options().methods) {
    if (!is_informed(method)) runs.push_back(run_method(question, method, classroom_heuristic));
    for (const Heuristic heuristic : question.options().heuristics) {
      if (is_informed(method) && can_use(question, heuristic))
        runs.push_back(run_method(question, method, heuristic));
    }
  }
  const auto proof = std::find_if(runs.begin(), runs.end(),
                                  [](const MethodRun& run) { return run.result.optimal; });
  Answer answer = proof == runs.end() || question.solver->has_table()
                      ? from_solver(question)
                      : answer_of(question, proof->result);
  answer.runs = std::move(runs);
  return answer;
}

Answer from_rotation(const Question& question) {
  const auto began = std::chrono::steady_clock::now();
  std::optional<Solution> solution = question.solver->rotate(question.start());
  if (solution)
    solution->stats.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  return answer_with(std::move(solution));
}

SearchTree tree_of(const Question& question) {
  SearchTree tree{"",
                  {question.options().methods.front(), question.options().heuristics.front(), {}}};
  tree.graph = search_tree(question.start(), question.solver->goal(),
                           search_options(question, tree.run.method, tree.run.heuristic),
                           question.notation(), &tree.run.result);
  return tree;
}

Result solve(const Question& question, const Trace& trace) {
  const Approach approach = question.options().approach;
  if (approach == Approach::solver) return from_solver(question);
  if (approach == Approach::comparison) return from_comparison(question);
  if (approach == Approach::rotation) return from_rotation(question);
  if (question.options().format == Format::dot) return tree_of(question);
  return from_search(question, trace);
}

// A record that says how its moves are named is taken at its word.
Grade grade_of(const Question& question) {
  Grade found = grade(*question.solver, question.start(), question.record.wanted,
                      question.notation(), question.request.reading.style,
                      question.record.convention ? Accept::stated : question.options().accept);
  if (!found.remedy.choices.empty())
    found.explanation += " (" + as_options(found.remedy.choices) + ")";
  return found;
}

Result marks_of(const Question& question) {
  const SearchWatch watch(*question.solver);
  Marks marks{grade_of(question)};
  if (marks.grade.verdict == Verdict::error)
    return Failure{.message = printable(marks.grade.explanation),
                   .code = exit_bad_input,
                   .graded = marks.grade.graded};
  if (question.options().steps)
    marks.steps = grade_steps(*question.solver, question.start(), marks.grade);
  return marks;
}

Path path_of(const Question& question) {
  return parse_path(question.record.wanted, question.start(), question.rules(),
                    question.notation().convention, question.request.reading.style);
}

Improved improved(const Question& question) {
  const Solver& solver = *question.solver;
  const SearchWatch watch(solver);
  const Path given = path_of(question);
  if (!is_solved(after_path(question.start(), given, question.rules()), solver.goal()))
    throw InputError("only a solution can be improved, but " + grade_of(question).explanation);
  return {given, solver.improve(question.start(), given)};
}

// A command on moves has a goal only if one is given. It then says which tiles may be alike.
std::optional<Board> given_goal(const Question& question) {
  if (!question.options().goal && !question.record.goal) return std::nullopt;
  return question.request.goal_for(question.record);
}

Applied applied(const Question& question) {
  const std::optional<Board> goal = given_goal(question);
  Path path = path_of(question);
  const Board end = after_path(question.start(), path, question.rules());
  return {std::move(path), end, goal ? std::optional(is_solved(end, *goal)) : std::nullopt};
}

WrittenPath rewritten(const Question& question) {
  const Options& options = question.options();
  if (question.record.start) given_goal(question);  // refuses a start with other tiles
  const RewriteOptions how{question.rules(),
                           question.record.convention ? question.record.convention : options.moves,
                           options.style, question.record.start, question.request.reading.style};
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
  if (command == Command::improve) return improved(question);
  if (command == Command::apply) return applied(question);
  return rewritten(question);
}

void list_paths(const Question& question, Answer& answer,
                const std::function<void(const Path&)>& visit) try {
  const SearchWatch watch(*question.solver);
  for_each_path(*question.solver, question.start(), question.options().within.value_or(0), visit);
} catch (const OutOfReach&) {
  answer.is_cut_short = true;
}

bool misses_order(const Question& question, const Answer& answer) {
  return question.options().order && answer.solution && answer.solution->may_be_out_of_order;
}

ExitCode exit_code_of(const Question& question, const Result& result) {
  if (const auto* answer = std::get_if<Answer>(&result)) return exit_code_of(question, *answer);
  if (const auto* tree = std::get_if<SearchTree>(&result)) {
    if (tree->run.result.stopped_by) throw OutOfReach(why_stopped(tree->run));
    return exit_code_of(question, answer_of(question, tree->run.result));
  }
  if (const auto* better = std::get_if<Improved>(&result))
    return better->best.is_optimal() ? exit_done : exit_unproven;
  if (const auto* failure = std::get_if<Failure>(&result)) return failure->code;
  const auto* marks = std::get_if<Marks>(&result);
  if (marks == nullptr || marks->grade.verdict == Verdict::optimal) return exit_done;
  return marks->grade.verdict == Verdict::valid ? exit_unproven : exit_no;
}

}  // namespace tilebase::cli
