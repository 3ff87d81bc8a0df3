// What tables and searches are about: a puzzle, its states, and estimates of their distances.
#pragma once

#include <algorithm>

#include "tilebase/lookup/board.hpp"

namespace tilebase {

// A state's number, from 0.
using Rank = std::uint64_t;

// Bit c stands for cell c.
using CellSet = std::uint32_t;

// A puzzle as tables store it. Its rows are the short side, and its goal is the tiles in order
// around the last cell of the blank's class, unless it has walls, tiles that are alike or a free
// blank.
struct Puzzle {
  Shape shape;
  Rules rules = Rules::single;
  int goal_blank = 0;

  std::vector<Tile> classes{};  // such a goal's cells, as written; empty for an ordinary one

  bool is_ordinary() const { return classes.empty(); }
  bool has_walls() const {
    return std::find(classes.begin(), classes.end(), wall_tile) != classes.end();
  }
  bool blank_is_free() const { return !is_ordinary() && classes[goal_blank] == any_tile; }
  Board goal() const {
    return is_ordinary() ? Board::in_order(shape, goal_blank) : Board::with_alike(shape, classes);
  }

  friend auto operator<=>(const Puzzle&, const Puzzle&) = default;
};

enum class Heuristic : std::uint8_t {
  misplaced,
  manhattan,
  linear_conflict,  // Manhattan, and 2 for each tile that must leave its line to let others pass
  // Two popular mistakes, which overestimate.
  manhattan_blank,        // the blank is counted as a tile
  linear_conflict_pairs,  // Manhattan, and 2 for each pair that is out of order in its own line
  euclidean,              // each tile's straight line home; not a whole number
  nilsson,   // Manhattan, and 3 times the sequence score round the border; it overestimates
  patterns,  // the sum of pattern databases
};

constexpr bool is_admissible(Heuristic heuristic) {
  return heuristic <= Heuristic::linear_conflict || heuristic == Heuristic::euclidean ||
         heuristic == Heuristic::patterns;
}

inline constexpr std::array<std::string_view, 8> heuristic_names{
    "misplaced", "manhattan", "linear-conflict", "manhattan-blank", "linear-conflict-pairs",
    "euclidean", "nilsson",   "patterns"};
constexpr std::string_view name_of(Heuristic heuristic) {
  return heuristic_names[static_cast<int>(heuristic)];
}

}  // namespace tilebase
