// The answer to one board by a --method: a classroom search, with its counts and its trace, or
// rotate.
#include <fmt/ranges.h>

#include "lookup/cli/reply.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

// One search, and what came of it.
struct Attempt {
  std::string label() const {
    if (!is_informed(method)) return std::string(name_of(method));
    return fmt::format("{} ({})", name_of(method), name_of(heuristic));
  }

  std::optional<Solution> solution() const {
    if (!result.path) return std::nullopt;
    return Solution{*result.path, static_cast<int>(result.path->size())};
  }

  void write_counts(Json& json) const {
    json.field("method", method)
        .field("heuristic", is_informed(method) ? std::optional(heuristic) : std::nullopt)
        .field("expanded", result.expanded)
        .field("generated", result.generated);
  }

  Method method;
  Heuristic heuristic;
  SearchResult result;
};

void write_traced(const Question& question, const TracedState& state, std::string& out) {
  std::optional<std::string> move;
  if (state.parent != 0) {
    move = to_string(state.board.after(state.move.reversed()), {&state.move, 1}, question.rules(),
                     question.request.notation);
  }
  if (question.request.options.json) {
    Json(out)
        .open()
        .field("number", state.number)
        .field("parent", state.parent)
        .field("depth", state.depth)
        .field("estimate", state.estimate)
        .field("move", move)
        .field("board", state.board)
        .close();
  } else {
    if (state.number == 1)
      out += "  number   parent  depth  estimate  board, move (" + question.meaning() + ")\n";
    out += fmt::format("{:>8} {:>8} {:>6} {:>9}  {}{}\n", state.number, state.parent, state.depth,
                       state.estimate, to_string(state.board), move ? "  " + *move : "");
  }
  print_if_long(out);
}

Attempt attempt(const Question& question, Method method, std::string& out) {
  const Options& given = question.request.options;
  SearchOptions options{method, given.heuristic.value_or(Heuristic::manhattan), question.rules(),
                        question.solver.options().order,
                        given.node_limit.value_or(default_node_limit)};
  if (given.trace)
    options.trace = [&](const TracedState& state) { write_traced(question, state, out); };
  options.deadline = Deadline(given.time_limit.value_or(0));
  return {method, options.heuristic, search(question.start, question.solver.goal(), options)};
}

std::string why_stopped(const Attempt& one) {
  const std::string nodes = counted(one.result.generated, "node");
  const std::string stronger = ", or choose a stronger --method or --heuristic";
  const std::array<std::string, 3> reasons{
      "its limit of " + nodes + "; raise --node-limit" + stronger,
      "its limit of " + nodes + ", which fill 1 GB; idastar needs no memory",
      "its time limit, after " + nodes + "; raise --time-limit" + stronger};
  return "the board is solvable, but " + one.label() + " stopped at " +
         reasons.at(static_cast<int>(one.result.stopped_by.value()));
}

ExitCode reply_by_one(const Question& question, Method method, std::string& out) {
  const Options& options = question.request.options;
  const Attempt one = attempt(question, method, out);
  const SearchResult& result = one.result;
  if (result.stopped_by) {
    if (options.trace) flush(out);
    throw OutOfReach(why_stopped(one));
  }
  if (options.json) {
    Json json(out);
    write_solution(question, one.solution(), json.open());
    one.write_counts(json);
    if (options.trace) json.field("chain", result.chain);
    json.close();
  } else {
    if (options.trace && result.path) out += '\n';
    write_solution(question, one.solution(), out);
    if (result.path && !options.distance) {
      out +=
          fmt::format("{}{}: {} expanded, {} generated\n", question.in_batch ? "  " : "\n",
                      one.label(), counted(result.expanded, "node"), with_commas(result.generated));
      if (options.trace) out += fmt::format("Chain: {}\n", fmt::join(result.chain, " -> "));
    }
  }
  return code_for(question, one.solution());
}

void write_comparison(const Question& question, const Path& best, std::span<const Attempt> attempts,
                      std::string& out) {
  constexpr std::string_view row = "{:<26} {:>8} {:>12} {:>12}  {}\n";
  out += "\n" + fmt::format(row, "method", "distance", "expanded", "generated",
                            "moves (" + question.meaning() + ")");
  if (question.solver.has_table())
    out += fmt::format(row, "table", best.size(), "-", "-", question.moves(best));
  for (const Attempt& one : attempts) {
    const SearchResult& result = one.result;
    const char* limit = result.stopped_by == SearchLimit::deadline ? "stopped at its time limit"
                                                                   : "stopped at its node limit";
    out += fmt::format(row, one.label(), result.path ? std::to_string(result.path->size()) : "?",
                       with_commas(result.expanded), with_commas(result.generated),
                       result.path ? question.moves(*result.path) : limit);
  }
}

ExitCode reply_by_all(const Question& question, std::string& out) {
  std::vector<Attempt> attempts;
  std::optional<Solution> best;
  for (const Method method : {Method::bfs, Method::iddfs, Method::astar, Method::idastar}) {
    attempts.push_back(attempt(question, method, out));
    if (!best && !question.solver.has_table()) best = attempts.back().solution();
  }
  if (!best) best = solution_of(question);
  if (!question.request.options.json) {
    write_solution(question, best, out);
    if (best) write_comparison(question, best->path, attempts, out);
    return code_for(question, best);
  }
  Json json(out);
  write_solution(question, best, json.open());
  json.key("methods").open_list();
  for (const Attempt& one : attempts) {
    const std::optional<Path>& path = one.result.path;
    one.write_counts(json.open());
    json.field("distance", path ? std::optional(path->size()) : std::nullopt)
        .field("moves", path ? std::optional(question.moves(*path)) : std::nullopt)
        .close();
  }
  json.close_list().close();
  return code_for(question, best);
}

}  // namespace

ExitCode reply_by_method(const Question& question, std::string& out) {
  const Way way = question.request.options.way();
  if (way == Way::all) return reply_by_all(question, out);
  if (way != Way::rotate) return reply_by_one(question, static_cast<Method>(way), out);
  const std::optional<Solution> solution = question.solver.rotate(question.start);
  if (Json json(out); question.request.options.json) {
    write_solution(question, solution, json.open());
    json.field("method", "rotate").close();
  } else {
    write_solution(question, solution, out);
  }
  return code_for(question, solution);
}

}  // namespace tilebase::cli
