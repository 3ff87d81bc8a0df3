// Whether one board can reach another, by parity alone.
//
// A move along a row keeps the order of the tiles. A move along a column takes one tile past
// cols - 1 others. So the inversion count, plus the blank's row on even widths, keeps its parity,
// and all boards of one parity reach each other. A diagonal move changes that parity.
#pragma once

#include <cstdint>

#include "tilebase/lookup/puzzle/board.hpp"

namespace tilebase {

// The pairs of tiles that are out of order, read row by row without the blank.
std::int64_t count_inversions(const Board& board);

// Throws InputError unless the boards have one shape.
bool can_reach(const Board& start, const Board& goal, Rules rules);

}  // namespace tilebase
