// What tables and searches are about: a puzzle and its states.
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

}  // namespace tilebase
