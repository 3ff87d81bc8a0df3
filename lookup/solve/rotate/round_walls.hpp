// A path for any solvable board, whatever its walls, with no search.
//
// Rows and columns cannot be placed blindly, since a placed tile may cut the rest in two. So each
// room is solved by itself, from its door. A ring is turned. Any other room is filled ear by ear,
// the farthest first, which leaves the open cells 2-connected, until one cycle is left.
#pragma once

#include "tilebase/lookup/board.hpp"

namespace tilebase::rotation {

// Each move is of one tile. The start must reach the goal. Throws InputError past max_steps.
Path steps_round_walls(const Board& start, const Board& goal, Rules rules);

}  // namespace tilebase::rotation
