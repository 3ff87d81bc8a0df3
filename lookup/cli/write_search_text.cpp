// What searches did, for a person: their counts, their traces, and several side by side.
#include <fmt/core.h>

#include "lookup/cli/writer.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase::cli {
namespace {

std::string node_counts(const SearchStats& stats) {
  return fmt::format("{} expanded, {} generated", counted(stats.expanded, "node"),
                     with_commas(stats.generated));
}

void write_rounds(const SearchStats& stats, std::string_view indent, std::string& out) {
  if (stats.iterations.empty()) return;
  constexpr std::string_view row = "{}{:>7} {:>15} {:>15}\n";
  out += fmt::format(row, indent, "bound", "expanded", "generated");
  for (const Iteration& round : stats.iterations)
    out += fmt::format(row, indent, in_few_digits(round.bound), with_commas(round.expanded),
                       with_commas(round.generated));
}

// `search` is null unless --method chose one.
void write_figures(const Question& question, const SearchStats& stats, const SearchResult* search,
                   int lower_bound, std::string& out) {
  const std::string_view indent = question.in_batch ? "    " : "  ";
  const auto add = [&](std::string_view name, const std::string& value) {
    out += fmt::format("{}{:<17} {}\n", indent, name, value);
  };
  add("seconds", with_decimals(stats.seconds, 6));
  if (!stats.heuristic.empty()) {
    add("heuristic", stats.heuristic);
    add("estimate", in_few_digits(stats.estimate));
  }
  add("lower bound", std::to_string(lower_bound));
  if (search != nullptr) add("peak frontier", with_commas(search->peak_frontier));
  if (search != nullptr && search->branching_factor)
    add("branching factor", in_few_digits(*search->branching_factor));
  write_rounds(stats, indent, out);
}

std::string distance_found_by(const SearchResult& result) {
  if (!result.path) return result.lower_bound > 0 ? ">=" + std::to_string(result.lower_bound) : "?";
  return (result.optimal ? "" : "<=") + std::to_string(result.path->size());
}

std::string name_in_table(const MethodRun& run, const Options& options) {
  const bool is_weighted = options.weight && takes_weight(run.method);
  return name_of(run.method, run.heuristic) +
         (is_weighted ? " x" + in_few_digits(*options.weight) : "");
}

const char* lead_of(const Question& question) {
  return question.in_batch ? "  " : question.options().distance ? "" : "\n";
}

}  // namespace

void write_text_run(const Question& question, const MethodRun& run, std::string& out) {
  const SearchResult& result = run.result;
  const bool is_first = !question.in_batch && !result.path && !question.options().trace;
  out += fmt::format("{}{}: {}\n", is_first ? "" : lead_of(question),
                     name_of(run.method, run.heuristic), node_counts(result));
  if (question.options().stats) write_figures(question, result, &result, result.lower_bound, out);
  if (!question.options().trace || !result.path) return;
  for (const std::uint64_t& number : result.chain) {
    out += (&number == result.chain.data() ? "Chain: " : " -> ") + std::to_string(number);
  }
  out += '\n';
}

void write_text_stats(const Question& question, const Solution& solution, std::string& out) {
  const bool rotates = question.options().approach == Approach::rotation;
  out += fmt::format("{}{}: {}\n", lead_of(question), rotates ? "rotate" : "search",
                     node_counts(solution.stats));
  write_figures(question, solution.stats, nullptr, solution.lower_bound, out);
}

void write_text_comparison(const Question& question, const Answer& answer, std::string& out) {
  const Options& options = question.options();
  std::size_t width = 26;
  for (const MethodRun& run : answer.runs)
    width = std::max(width, name_in_table(run, options).size());
  const auto add_row = [&](const std::array<std::string, 9>& cells) {
    out += fmt::format("{:<{}} {:>8} {:>12} {:>12}", cells[0], width, cells[1], cells[2], cells[3]);
    if (options.stats || options.heuristics.size() > 1)
      out += fmt::format(" {:>9} {:>14} {:>10}", cells[4], cells[5], cells[6]);
    if (options.stats) out += fmt::format(" {:>9}", cells[7]);
    out += "  " + cells[8] + "\n";
  };
  out += '\n';
  add_row({"method", "distance", "expanded", "generated", "estimate", "peak frontier", "branching",
           "seconds", "moves (" + std::string(meaning_of(question.notation().convention)) + ")"});
  const Path& best = answer.solution.value().path;
  if (question.solver->has_table())
    add_row(
        {"table", std::to_string(best.size()), "-", "-", "-", "-", "-", "-", question.moves(best)});
  for (const MethodRun& run : answer.runs) {
    const SearchResult& result = run.result;
    add_row({name_in_table(run, options), distance_found_by(result), with_commas(result.expanded),
             with_commas(result.generated),
             result.heuristic.empty() ? "-" : in_few_digits(result.estimate),
             with_commas(result.peak_frontier),
             result.branching_factor ? with_decimals(*result.branching_factor, 3) : "-",
             with_decimals(result.seconds, 4),
             result.path ? question.moves(*result.path) : limit_in_words(result)});
  }
  for (const MethodRun& run : answer.runs) {
    if (!options.stats || (run.result.iterations.empty() && run.heuristic != Heuristic::patterns))
      continue;
    const std::string& used = run.result.heuristic;
    out += fmt::format("\n{}{}\n", name_of(run.method), used.empty() ? "" : " (" + used + ")");
    write_rounds(run.result, "  ", out);
  }
}

void write_text_node(const Question& question, const TracedState& node, std::string& out) {
  constexpr std::string_view row = "{:>8} {:>8} {:>5} {:>8} {:>8} {:>9}  {}\n";
  if (node.number == 1) {
    out += fmt::format(
        row, "number", "parent", "g", "h", "f", "expanded",
        "board, move (" + std::string(meaning_of(question.notation().convention)) + ")");
  }
  const std::string move = node.name_of_move(question.rules(), question.notation());
  out += fmt::format(row, node.number, node.parent, node.depth, in_few_digits(node.exact_estimate),
                     in_few_digits(node.cost),
                     node.expansion == 0 ? "-" : std::to_string(node.expansion),
                     to_string(node.board) + (move.empty() ? "" : "  " + move));
}

}  // namespace tilebase::cli
