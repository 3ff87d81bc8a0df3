// The answer to one board by the classroom searches, with their counts and their trace.
#include <fmt/ranges.h>

#include <utility>

#include "lookup/cli/reply.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

Heuristic heuristic_of(const Question& question) {
  return question.request.options.heuristic.value_or(classroom_heuristic);
}

void write_traced(const Question& question, const TracedState& state, std::string& out) {
  const std::string move = state.name_of_move(question.rules(), question.request.notation);
  const std::string estimate = state.estimate == state.exact_estimate
                                   ? std::to_string(state.estimate)
                                   : fmt::format("{:.4f}", state.exact_estimate);
  if (question.request.options.form() == Format::json) {
    Json(out)
        .open()
        .field("number", state.number)
        .field("parent", state.parent)
        .field("depth", state.depth)
        .key("estimate")
        .raw(estimate)
        .field("move", move.empty() ? std::nullopt : std::optional(move))
        .field("board", state.board)
        .close();
  } else {
    if (state.number == 1)
      out += "  number   parent  depth  estimate  board, move (" + question.meaning() + ")\n";
    out += fmt::format("{:>8} {:>8} {:>6} {:>9}  {}{}\n", state.number, state.parent, state.depth,
                       estimate, to_string(state.board), move.empty() ? "" : "  " + move);
  }
  print_if_long(out);
}

// Of all the methods, each takes the options that it has a use for.
SearchOptions options_for(const Question& question, Method method) {
  const Options& given = question.request.options;
  return {.method = method,
          .heuristic = heuristic_of(question),
          .rules = question.rules(),
          .order = question.solver.options().order,
          .node_limit = given.node_limit.value_or(default_node_limit),
          .deadline = Deadline(given.time_limit.value_or(0)),
          .goal_test = has_frontier(method) ? given.goal_test.value() : std::nullopt,
          .tie_break = has_priorities(method) ? given.tie_break.value() : std::nullopt};
}

// Throws OutOfReach if the search stopped at a limit.
Answer answer_from(const Question& question, Method method, SearchResult result) {
  if (result.stopped_by) {
    const std::string nodes = counted(result.generated, "node");
    const std::string stronger = ", or choose a stronger --method or --heuristic";
    const std::array<std::string, 3> reasons{
        "its limit of " + nodes + "; raise --node-limit" + stronger,
        "its limit of " + nodes + ", which fill 1 GB; idastar needs no memory",
        "its time limit, after " + nodes + "; raise --time-limit" + stronger};
    throw OutOfReach("the board is solvable, but " + name_of(method, heuristic_of(question)) +
                     " stopped at " + reasons.at(static_cast<int>(*result.stopped_by)));
  }
  if (!result.path) return {std::nullopt, std::move(result)};
  const int bound = result.optimal ? static_cast<int>(result.path->size())
                                   : question.solver.lower_bound(question.start);
  return {Solution{*result.path, bound}, std::move(result)};
}

using Results = std::vector<std::pair<Method, SearchResult>>;

void write_comparison(const Question& question, const Path& best, const Results& results,
                      std::string& out) {
  constexpr std::string_view row = "{:<26} {:>8} {:>12} {:>12}  {}\n";
  out += "\n" + fmt::format(row, "method", "distance", "expanded", "generated",
                            "moves (" + question.meaning() + ")");
  if (question.solver.has_table())
    out += fmt::format(row, "table", best.size(), "-", "-", question.moves(best));
  for (const auto& [method, result] : results) {
    const char* limit = result.stopped_by == SearchLimit::deadline ? "stopped at its time limit"
                                                                   : "stopped at its node limit";
    out += fmt::format(
        row, name_of(method, heuristic_of(question)),
        result.path ? (result.optimal ? "" : "<=") + std::to_string(result.path->size()) : "?",
        with_commas(result.expanded), with_commas(result.generated),
        result.path ? question.moves(*result.path) : limit);
  }
}

}  // namespace

void write_counts(const Question& question, Method method, const SearchResult& result, Json& json) {
  json.field("method", method)
      .field("heuristic",
             is_informed(method) ? std::optional(heuristic_of(question)) : std::nullopt)
      .field("expanded", result.expanded)
      .field("generated", result.generated);
  if (question.request.options.trace) json.field("chain", result.chain);
}

void write_counts(const Question& question, Method method, const SearchResult& result,
                  std::string& out) {
  out += fmt::format("{}{}: {} expanded, {} generated\n", question.in_batch ? "  " : "\n",
                     name_of(method, heuristic_of(question)), counted(result.expanded, "node"),
                     with_commas(result.generated));
  if (question.request.options.trace)
    out += fmt::format("Chain: {}\n", fmt::join(result.chain, " -> "));
}

Answer answer_by_search(const Question& question, Method method, std::string& out) {
  SearchOptions options = options_for(question, method);
  if (question.request.options.trace) {
    options.trace = [&](const TracedState& state) { write_traced(question, state, out); };
  }
  SearchResult result = search(question.start, question.solver.goal(), options);
  if (options.trace && result.stopped_by) flush(out);
  if (options.trace && result.path && question.request.options.form() == Format::text) out += '\n';
  return answer_from(question, method, std::move(result));
}

ExitCode reply_with_tree(const Question& question, std::string& out) {
  const Method method = question.request.options.classroom_method().value();
  SearchResult result;
  flush(out += search_tree(question.start, question.solver.goal(), options_for(question, method),
                           question.request.notation, &result));
  return code_for(question, answer_from(question, method, std::move(result)));
}

ExitCode reply_by_all_methods(const Question& question, std::string& out) {
  Results results;
  Answer best;
  for (const Method method : {Method::bfs, Method::iddfs, Method::astar, Method::idastar}) {
    results.emplace_back(
        method, search(question.start, question.solver.goal(), options_for(question, method)));
    const SearchResult& result = results.back().second;
    if (!best.solution && result.optimal && !question.solver.has_table())
      best = answer_from(question, method, result);
  }
  if (!best.solution) best = answer_to(question, out);
  if (question.request.options.form() == Format::text) {
    write_answer(question, best, out);
    if (best.solution) write_comparison(question, best.solution->path, results, out);
    return code_for(question, best);
  }
  Json json(out);
  write_answer(question, best, json.open());
  json.key("methods").open_list();
  for (const auto& [method, result] : results) {
    const std::optional<Path>& path = result.path;
    write_counts(question, method, result, json.open());
    json.field("distance", path && result.optimal ? std::optional(path->size()) : std::nullopt);
    if (path && !result.optimal) json.field("length", path->size());
    json.field("moves", path ? std::optional(question.moves(*path)) : std::nullopt).close();
  }
  json.close_list().close();
  return code_for(question, best);
}

}  // namespace tilebase::cli
