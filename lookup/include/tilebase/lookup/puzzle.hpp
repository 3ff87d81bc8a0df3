// What tables and searches are about: a puzzle, its states, and estimates of their distances.
#pragma once

#include "tilebase/lookup/board.hpp"

namespace tilebase {

// A state's number, from 0.
using Rank = std::uint64_t;

// Bit c stands for cell c.
using CellSet = std::uint32_t;

// A puzzle as tables store it. Its rows are the short side, and its goal is the tiles in order
// around the last cell of the blank's class.
struct Puzzle {
  Shape shape;
  Rules rules = Rules::single;
  int goal_blank = 0;

  Board goal() const { return Board::in_order(shape, goal_blank); }
  friend constexpr auto operator<=>(const Puzzle&, const Puzzle&) = default;
};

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

}  // namespace tilebase
