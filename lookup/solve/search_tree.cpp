// A textbook search as a Graphviz tree.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/search.hpp"

namespace tilebase {
namespace {

// dot takes some seconds over this many, whatever the size of the boards.
constexpr std::uint64_t most_cells_in_tree = 20'000;

struct TreeNode {
  std::uint64_t parent;
  std::string move;
  std::string rows;        // of its label's table
  std::uint64_t expanded;  // its place among the expansions, from 1
  bool is_on_path = false;
};

std::string costs_of(const TracedState& state, bool has_estimate) {
  const auto rounded = [](double value) { return std::round(100 * value) / 100; };
  if (!has_estimate) return fmt::format("g={}", state.depth);
  return fmt::format("g={} h={:g}<br/>f={:g}", state.depth, rounded(state.exact_estimate),
                     rounded(state.cost));
}

std::string rows_of(const TracedState& state, bool has_estimate) {
  const Shape shape = state.board.shape();
  std::string rows;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (shape.col_of(cell) == 0) rows += "<tr>";
    rows += state.board[cell] == blank_tile
                ? R"(<td bgcolor="#44546a" width="24"> </td>)"
                : fmt::format(R"(<td bgcolor="{}" width="24">{}</td>)",
                              is_wall(state.board[cell]) ? "#b4b4b4" : "white",
                              name_of_tile(state.board[cell]));
    if (shape.col_of(cell) == shape.cols - 1) rows += "</tr>";
  }
  return rows + fmt::format(R"(<tr><td colspan="{}" border="0">{}</td></tr>)", shape.cols,
                            costs_of(state, has_estimate));
}

std::string title_of(const SearchResult& result, const SearchOptions& options) {
  const std::string method(name_of(options.method));
  if (result.heuristic.empty()) return method;
  return fmt::format("{} ({}{})", method, result.heuristic,
                     options.weight == 1 ? "" : fmt::format(", weight {}", options.weight));
}

std::string caption_of(const SearchResult& result, std::size_t drawn, Notation notation) {
  if (!result.solvable) return "the board is unsolvable";
  std::string text =
      with_commas(result.expanded) + " expanded, " + with_commas(result.generated) + " generated";
  if (drawn < result.generated) text += ", of which the first " + with_commas(drawn) + " are drawn";
  text += result.path ? "; " + counted(result.path->size(), "move") : "; stopped at a limit";
  if (result.path && !result.optimal) text += ", not proven shortest";
  return text + "\\n#order generated (order expanded)\\nmoves: " +
         std::string(meaning_of(notation.convention));
}

}  // namespace

std::string search_tree(const Board& start, const Board& goal, SearchOptions options,
                        Notation notation, SearchResult* result) {
  notation = for_captions(as_seen_by(goal, start), notation);
  const std::uint64_t room = std::min(max_states_drawn, most_cells_in_tree / start.tiles().size());
  std::vector<TreeNode> nodes;
  options.trace = [&](const TracedState& state) {
    if (state.number > room) return;
    nodes.push_back({state.parent, state.name_of_move(options.rules, notation),
                     rows_of(state, is_informed(options.method)), state.expansion});
  };
  SearchResult found = search(start, goal, options);
  for (const std::uint64_t number : found.chain) {
    if (number <= room) nodes[number - 1].is_on_path = true;
  }
  std::string out =
      fmt::format(R"(digraph search {{
  graph [label="{}: {}", labelloc=t, ordering=out, nodesep=0.15, ranksep=0.25, fontname=Helvetica]
  node [shape=plain, fontname=Helvetica, fontsize=12]
  edge [color="#44546a", arrowsize=0.6, fontname=Helvetica, fontsize=12]
)",
                  title_of(found, options), caption_of(found, nodes.size(), notation));
  for (std::size_t number = 1; number <= nodes.size(); ++number) {
    const TreeNode& node = nodes[number - 1];
    out += fmt::format(
        R"(  {0} [label=<<table border="0" cellborder="1" cellspacing="0" color="#44546a" bgcolor="{1}">)"
        R"(<tr><td colspan="{2}" border="0">#{0}{3}</td></tr>{4}</table>>])"
        "\n",
        number,
        node.is_on_path     ? "#ffc857"
        : node.expanded > 0 ? "#c9d6e8"
                            : "#f2f2f2",
        start.shape().cols, node.expanded > 0 ? fmt::format(" ({})", node.expanded) : "",
        node.rows);
    if (node.parent == 0) continue;
    out += fmt::format("  {} -> {} [label=\" {}\"{}]\n", node.parent, number, node.move,
                       node.is_on_path ? ", penwidth=3, color=\"#d98e04\"" : "");
  }
  if (result != nullptr) *result = std::move(found);
  return out + "}\n";
}

}  // namespace tilebase
