// Boards as cells of a CSV file, and drawn as grids.
#pragma once

#include <span>
#include <string>

#include "tilebase/lookup/notation.hpp"

namespace tilebase {

// "0 3/2 1". A spreadsheet would take 03/21 for a date, and drop the 0 of 012345678.
std::string to_csv_cell(const Board& board);
inline std::string goal_to_csv_cell(const Board& goal) {
  return goal.has_walls() ? goal_to_string(goal) : to_csv_cell(goal);
}

struct Panel {
  std::string caption;
  Board board;
  Tile marked = blank_tile;  // drawn in colour, if there is colour
};

struct Canvas {
  int width = 80;
  bool colour = false;
};

// Grids in a row under their captions, wrapped to the width. The blank is a dot.
std::string side_by_side(std::span<const Panel> panels, Canvas canvas);

}  // namespace tilebase
