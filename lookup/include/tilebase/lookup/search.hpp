// The textbook searches, such as A*, which use no table.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/lookup/deadline.hpp"
#include "tilebase/lookup/notation.hpp"
#include "tilebase/lookup/puzzle.hpp"

namespace tilebase {

// The heuristic as a function, which is safe to call from many threads. It throws InputError for a
// board that does not have the goal's shape and tiles.
std::function<double(const Board&)> heuristic_for(const Board& goal, Rules rules,
                                                  Heuristic heuristic);

enum class Method : std::uint8_t { bfs, iddfs, astar, idastar, dfs, ucs, greedy };

inline constexpr std::array<std::string_view, 7> method_names{"bfs", "iddfs", "astar", "idastar",
                                                              "dfs", "ucs",   "greedy"};
constexpr std::string_view name_of(Method method) { return method_names[static_cast<int>(method)]; }

constexpr bool is_informed(Method method) {
  return method == Method::astar || method == Method::idastar || method == Method::greedy;
}
constexpr bool has_frontier(Method method) {
  return method != Method::iddfs && method != Method::idastar;
}
constexpr bool has_priorities(Method method) {
  return method == Method::astar || method == Method::ucs || method == Method::greedy;
}

// "bfs", "astar (manhattan)"
std::string name_of(Method method, Heuristic heuristic);

// When a search notices the goal: as it enters the frontier, or as it leaves.
enum class GoalTest : std::uint8_t { generate, expand };
inline constexpr std::array<std::string_view, 2> goal_test_names{"generate", "expand"};

// Which of the states of equal priority is taken first. At equal depths too, it is the oldest.
enum class TieBreak : std::uint8_t { fifo, lifo, deepest, shallowest };
inline constexpr std::array<std::string_view, 4> tie_break_names{"fifo", "lifo", "deepest",
                                                                 "shallowest"};

// What a course means by A*, unless it says otherwise.
inline constexpr Heuristic classroom_heuristic = Heuristic::manhattan;

// Enough for every method on every 3x3 board under single rules.
inline constexpr std::uint64_t default_node_limit = 300'000'000;

// A search with a frontier keeps every state that it generates, and stops before it would pass
// this, or sooner if memory is short.
inline constexpr std::uint64_t max_search_bytes = 1'000'000'000;

// A state as it is generated. Numbers start at 1, and a start has parent 0.
struct TracedState {
  std::uint64_t number;
  std::uint64_t parent;
  int depth;
  int estimate;  // rounded up
  Move move;     // from the parent
  const Board& board;
  double exact_estimate = estimate;

  // Empty for a start.
  std::string name_of_move(Rules rules, Notation notation) const {
    return parent == 0 ? "" : to_string(board.after(move.reversed()), {&move, 1}, rules, notation);
  }
};

struct SearchOptions {
  Method method = Method::idastar;
  Heuristic heuristic = Heuristic::linear_conflict;  // for the informed methods
  Rules rules = Rules::single;
  MoveOrder order = default_order;
  std::uint64_t node_limit = default_node_limit;  // of states generated
  std::function<void(const TracedState&)> trace{};
  Deadline deadline{0};                 // by default, none
  std::optional<GoalTest> goal_test{};  // if has_frontier; by default, only bfs tests on generating
  std::optional<TieBreak>
      tie_break{};  // if has_priorities; by default deepest for astar, else fifo
  std::function<void(std::uint64_t number)> trace_expansion{};
};

enum class SearchLimit : std::uint8_t { nodes, memory, deadline };

// A state is generated when it gets a number, and expanded when its moves are tried. No search
// generates a state's own parent. One with a frontier drops every state seen before, unless it is
// astar and the new path is shorter. The deepening searches count every round.
struct SearchResult {
  bool solvable = true;
  std::optional<Path> path{};          // absent too if a limit stopped the search
  std::vector<std::uint64_t> chain{};  // the numbers of the path's states, start first
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  std::optional<SearchLimit> stopped_by{};
  bool optimal = false;  // there is a path, and this search promises that none is shorter
};

// Checks solvability first. Throws InputError if the shapes differ, or for a goal test or a
// tie-break that the method has no use for.
SearchResult search(const Board& start, const Board& goal, const SearchOptions& options);

inline constexpr std::uint64_t max_states_drawn = 1000;

// Runs the search, and draws its first states as a tree in Graphviz's language. The options' two
// traces are not called.
std::string search_tree(const Board& start, const Board& goal, SearchOptions options,
                        Notation notation = {}, SearchResult* result = nullptr);

}  // namespace tilebase
