#include "lookup/cli/search_reply.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lookup/cli/reply.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

SearchOptions options_for(const Question& question, Method method) {
  const Request& request = question.request;
  return {method, request.heuristic, question.rules(), request.solving.order, request.node_limit};
}

std::string label_of(const Request& request, Method method) {
  if (!is_informed(method)) return std::string(name_of(method));
  return fmt::format("{} ({})", name_of(method), name_of(request.heuristic));
}

std::string json_counts(const Request& request, Method method, const SearchResult& result) {
  const std::string heuristic =
      is_informed(method) ? json_string(name_of(request.heuristic)) : "null";
  return fmt::format(R"("method":"{}","heuristic":{},"expanded":{},"generated":{})",
                     name_of(method), heuristic, result.expanded, result.generated);
}

void append_traced(const Question& question, const TracedState& state, std::string& out) {
  std::string move;
  if (state.parent != 0) {
    move = to_string(state.board.after(state.move.reversed()), {&state.move, 1}, question.rules(),
                     question.request.notation);
  }
  if (question.request.json) {
    out += fmt::format(R"({{"number":{},"parent":{},"depth":{},"estimate":{},"move":{},"board":)",
                       state.number, state.parent, state.depth, state.estimate,
                       move.empty() ? "null" : json_string(move));
    append_json(state.board, out);
    out += "}\n";
  } else {
    if (state.number == 1) {
      out +=
          fmt::format("  number   parent  depth  estimate  board, move ({})\n", question.meaning());
    }
    out += fmt::format("{:>8} {:>8} {:>6} {:>9}  {}{}{}\n", state.number, state.parent, state.depth,
                       state.estimate, to_string(state.board), move.empty() ? "" : "  ", move);
  }
  print_if_long(out);
}

std::optional<Solution> solution_in(const SearchResult& result) {
  if (!result.path) return std::nullopt;
  return Solution{*result.path, static_cast<int>(result.path->size())};
}

ExitCode reply_by_one(const Question& question, Method method, std::string& out) {
  const Request& request = question.request;
  SearchOptions options = options_for(question, method);
  if (request.trace) {
    options.trace = [&](const TracedState& state) { append_traced(question, state, out); };
  }
  const SearchResult result = search(question.start, question.solver.goal(), options);
  if (result.solvable && !result.path) {
    const bool memory = result.generated < options.node_limit;
    throw OutOfReach(
        fmt::format("the board is solvable, but {} stopped at its limit of {}{}",
                    label_of(request, method), counted(result.generated, "node"),
                    memory ? ", which fill 1 GB; idastar needs no memory"
                           : "; raise --node-limit, or choose a stronger --method or --heuristic"));
  }
  if (request.distance_only) {
    out += result.path ? std::to_string(result.path->size()) + "\n" : "-1\n";
  } else if (request.json) {
    open_json(question, out);
    append_json_solution(question, solution_in(result), out);
    out += "," + json_counts(request, method, result);
    out += request.trace ? fmt::format(",\"chain\":[{}]}}\n", fmt::join(result.chain, ",")) : "}\n";
  } else {
    const char* lead = question.in_batch ? "  " : "\n";
    if (request.trace && result.path) out += '\n';
    append_text_solution(question, solution_in(result), out);
    if (!result.path) return exit_no;
    out += fmt::format("{}{}: {} expanded, {} generated\n", lead, label_of(request, method),
                       counted(result.expanded, "node"), with_commas(result.generated));
    if (request.trace) out += fmt::format("Chain: {}\n", fmt::join(result.chain, " -> "));
  }
  return result.solvable ? exit_done : exit_no;
}

std::optional<Solution> best_known(const Question& question,
                                   const std::vector<SearchResult>& results) {
  for (const SearchResult& result : results) {
    if (!question.solver.has_table() && result.path) return solution_in(result);
  }
  return question.solver.solve(question.start);
}

void append_comparison(const Question& question, const Path& best,
                       const std::vector<SearchResult>& results, std::string& out) {
  constexpr std::string_view row = "{:<26} {:>8} {:>12} {:>12}  {}\n";
  out += '\n';
  out += fmt::format(row, "method", "distance", "expanded", "generated",
                     fmt::format("moves ({})", question.meaning()));
  if (question.solver.has_table()) {
    out += fmt::format(row, "table", best.size(), "-", "-", question.moves(best));
  }
  for (std::size_t at = 0; at < results.size(); ++at) {
    const SearchResult& result = results[at];
    out += fmt::format(row, label_of(question.request, question.request.methods[at]),
                       result.path ? std::to_string(result.path->size()) : "?",
                       with_commas(result.expanded), with_commas(result.generated),
                       result.path ? question.moves(*result.path) : "stopped at its node limit");
  }
}

ExitCode reply_by_all(const Question& question, std::string& out) {
  const Request& request = question.request;
  std::vector<SearchResult> results;
  for (const Method method : request.methods) {
    results.push_back(
        search(question.start, question.solver.goal(), options_for(question, method)));
  }
  const std::optional<Solution> best = best_known(question, results);
  if (!request.json) {
    append_text_solution(question, best, out);
    if (best) append_comparison(question, best->path, results, out);
    return code_for(best);
  }
  open_json(question, out);
  append_json_solution(question, best, out);
  out += R"(,"methods":[)";
  for (std::size_t at = 0; at < results.size(); ++at) {
    const std::optional<Path>& path = results[at].path;
    out += fmt::format(R"({}{{{},"distance":{},"moves":{}}})", at > 0 ? "," : "",
                       json_counts(request, request.methods[at], results[at]),
                       path ? std::to_string(path->size()) : "null",
                       path ? json_string(question.moves(*path)) : "null");
  }
  out += "]}\n";
  return code_for(best);
}

}  // namespace

ExitCode reply_by_search(const Question& question, std::string& out) {
  const std::vector<Method>& methods = question.request.methods;
  return methods.size() == 1 ? reply_by_one(question, methods.front(), out)
                             : reply_by_all(question, out);
}

}  // namespace tilebase::cli
