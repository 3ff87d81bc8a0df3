// What tables and searches are about: a puzzle and its states.
#pragma once

#include "tilebase/lookup/board.hpp"

namespace tilebase {

// A state's number, from 0.
using Rank = std::uint64_t;

// Bit c stands for cell c.
using CellSet = std::uint32_t;

// A puzzle as tables store it. Its rows are the short side, and its goal is the tiles in order
// around the last cell of the blank's class, unless it has tiles that are alike or a free blank.
struct Puzzle {
  Shape shape;
  Rules rules = Rules::single;
  int goal_blank = 0;

  std::vector<Tile> classes{};  // such a goal's cells, as written; empty for an ordinary one

  bool is_ordinary() const { return classes.empty(); }
  bool blank_is_free() const { return !is_ordinary() && classes[goal_blank] == any_tile; }
  Board goal() const {
    return is_ordinary() ? Board::in_order(shape, goal_blank) : Board::with_alike(shape, classes);
  }

  friend auto operator<=>(const Puzzle&, const Puzzle&) = default;
};

}  // namespace tilebase
