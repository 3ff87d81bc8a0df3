// A stretch of a path, as a puzzle of its own. Between its two ends few tiles have far to go, so a
// beam does much better there than on the whole board.
#pragma once

#include <span>

#include "tilebase/lookup/board.hpp"

namespace tilebase::beam {

struct Window {
  Board start;
  Board goal;
  std::span<const Move> moves;  // that are to be beaten
};

// Makes the moves, and returns them as a puzzle on the part of the board round the blank's way. If
// it `frees_blank`, that may end in any cell of any_tile.
Window window_along(Board& board, std::span<const Move> moves, bool frees_blank);

}  // namespace tilebase::beam
