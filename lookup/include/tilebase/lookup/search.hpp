// The classroom searches, which use no table. Each finds an optimal path.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "tilebase/lookup/deadline.hpp"
#include "tilebase/lookup/puzzle.hpp"

namespace tilebase {

enum class Heuristic : std::uint8_t {
  misplaced,
  manhattan,
  linear_conflict,  // Manhattan, and 2 for each tile that must leave its line to let others pass
  // Two popular mistakes. They overestimate, so an audit takes them and a search does not.
  manhattan_blank,        // the blank is counted as a tile
  linear_conflict_pairs,  // Manhattan, and 2 for each pair that is out of order in its own line
};

constexpr bool is_admissible(Heuristic heuristic) {
  return heuristic <= Heuristic::linear_conflict;
}

// The names of all, and of the admissible.
inline constexpr std::array<std::string_view, 5> built_in_heuristic_names{
    "misplaced", "manhattan", "linear-conflict", "manhattan-blank", "linear-conflict-pairs"};
inline constexpr auto heuristic_names = std::span(built_in_heuristic_names).first<3>();
constexpr std::string_view name_of(Heuristic heuristic) {
  return built_in_heuristic_names[static_cast<int>(heuristic)];
}

enum class Method : std::uint8_t { bfs, iddfs, astar, idastar };

inline constexpr std::array<std::string_view, 4> method_names{"bfs", "iddfs", "astar", "idastar"};
constexpr std::string_view name_of(Method method) { return method_names[static_cast<int>(method)]; }
constexpr bool is_informed(Method method) { return method >= Method::astar; }

// Enough for every method on every 3x3 board under single rules.
inline constexpr std::uint64_t default_node_limit = 300'000'000;

// bfs and astar keep every state that they generate, and stop before they would pass this.
inline constexpr std::uint64_t max_search_bytes = 1'000'000'000;

// A state as it is generated. Numbers start at 1, and a start has parent 0.
struct TracedState {
  std::uint64_t number;
  std::uint64_t parent;
  int depth;
  int estimate;
  Move move;  // from the parent
  const Board& board;
};

struct SearchOptions {
  Method method = Method::idastar;
  Heuristic heuristic = Heuristic::linear_conflict;  // for the informed methods
  Rules rules = Rules::single;
  MoveOrder order = default_order;
  std::uint64_t node_limit = default_node_limit;  // of states generated
  std::function<void(const TracedState&)> trace{};
  Deadline deadline{0};  // by default, none
};

enum class SearchLimit : std::uint8_t { nodes, memory, deadline };

// A state is generated when it gets a number, and expanded when its moves are tried. No search
// generates a state's own parent; bfs drops every state seen before, and astar those with no
// shorter path. The deepening searches count every round.
struct SearchResult {
  bool solvable = true;
  std::optional<Path> path{};          // absent too if a limit stopped the search
  std::vector<std::uint64_t> chain{};  // the numbers of the path's states, start first
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  std::optional<SearchLimit> stopped_by{};
};

// Checks solvability first. Throws InputError if the shapes differ, or if the heuristic is not
// admissible.
SearchResult search(const Board& start, const Board& goal, const SearchOptions& options);

}  // namespace tilebase
