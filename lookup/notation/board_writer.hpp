// Boards drawn as grids.
#pragma once

#include <span>
#include <string>

#include "tilebase/lookup/notation.hpp"

namespace tilebase {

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
