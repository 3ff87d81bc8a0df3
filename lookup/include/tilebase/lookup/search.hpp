// The textbook searches, such as A*, which count their nodes.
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
#include "tilebase/lookup/stats.hpp"

namespace tilebase {

class Solver;

// An estimate of the moves that a board needs.
using HeuristicFunction = std::function<double(const Board&)>;

// The heuristic as a function, which is safe to call from many threads. It throws InputError for a
// board that does not have the goal's shape and tiles.
//
// Heuristic::patterns has the solver's pattern databases, which are made if they are missing and
// its catalog has a provider. With no solver, they must be in the default catalog.
HeuristicFunction heuristic_for(const Board& goal, Rules rules, Heuristic heuristic);
HeuristicFunction heuristic_for(const Solver& solver, Heuristic heuristic);

// Every heuristic that this puzzle can have, for a comparison.
std::vector<Heuristic> heuristics_of(const Board& goal, Rules rules);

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
constexpr bool takes_weight(Method method) {
  return method == Method::astar || method == Method::idastar;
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

inline constexpr double max_weight = 1'000'000;

// States are numbered from 1 as they are generated, and a start has parent 0.
struct TracedState {
  std::uint64_t number;
  std::uint64_t parent;
  int depth;     // g
  int estimate;  // h, rounded up
  Move move;     // from the parent
  const Board& board;
  double exact_estimate = estimate;
  double cost = depth;          // f: g + weight * h, but h for greedy, and g for the blind methods
  std::uint64_t expansion = 0;  // its place in the order of expansion, from 1; 0 if it has none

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
  // Gets the states in order. A search with a frontier gives them at its end, when it knows which
  // were expanded.
  std::function<void(const TracedState&)> trace{};
  Deadline deadline{0};                 // by default, none
  std::optional<GoalTest> goal_test{};  // if has_frontier; by default, only bfs tests on generating
  std::optional<TieBreak>
      tie_break{};    // if has_priorities; by default deepest for astar, else fifo
  double weight = 1;  // if takes_weight; from 1 to max_weight

  // In place of `heuristic`. It is called once for each state that is generated, on the calling
  // thread, and must give a finite number. The search promises nothing of its path.
  HeuristicFunction own_heuristic{};

  // For Heuristic::patterns, as in heuristic_for. It must be for the same goal and rules.
  const Solver* patterns_from = nullptr;
};

enum class SearchLimit : std::uint8_t { nodes, memory, deadline };

// A state is generated when it gets a number, and expanded when its moves are tried. No search
// generates a state's own parent. One with a frontier drops every state seen before, unless it is
// astar and the new path is shorter. The deepening searches count every round.
struct SearchResult : SearchStats {
  bool solvable = true;
  std::optional<Path> path{};          // absent too if a limit stopped the search
  std::vector<std::uint64_t> chain{};  // the numbers of the path's states, start first
  std::optional<SearchLimit> stopped_by{};
  bool optimal = false;  // there is a path, and this search promises that none is shorter

  // Its path is at most so many times the distance. Absent if it promises nothing.
  std::optional<double> guarantee{};
  int lower_bound = 0;  // it has shown that no path is shorter

  // The most states that waited to be expanded, or that a deepening search held on its path.
  std::uint64_t peak_frontier = 0;

  // The b for which 1 + b + ... + b^length is `generated`. Absent unless the path has a move.
  std::optional<double> branching_factor{};
};

// Checks solvability first. Throws InputError if the shapes differ, or for a goal test, a
// tie-break, a weight or a heuristic of one's own that the method has no use for.
SearchResult search(const Board& start, const Board& goal, const SearchOptions& options);

inline constexpr std::uint64_t max_states_drawn = 1000;

// Runs the search, and draws its first states as a tree in Graphviz's language. The options'
// trace is not called.
std::string search_tree(const Board& start, const Board& goal, SearchOptions options,
                        Notation notation = {}, SearchResult* result = nullptr);

}  // namespace tilebase
