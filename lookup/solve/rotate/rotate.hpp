// The solver that always succeeds: any size, goal and rules, with no promise of the fewest moves.
#pragma once

#include "tilebase/lookup/board.hpp"

namespace tilebase {

// With no search: it places rows and columns by rotating tiles into position, and finishes the last
// 2x3 cells from an exact table. Safe from many threads. Throws InputError if the start cannot
// reach the goal.
Path rotate_into_place(const Board& start, const Board& goal, Rules rules);

}  // namespace tilebase
