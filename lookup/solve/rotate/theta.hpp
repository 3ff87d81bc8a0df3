// The last cycle of a room that has no triangle or square. Its tiles can only go round it, so they
// are sorted with the help of its first ear. The two make a theta: three paths between two cells.
//
// If the blank goes through the three in turn, twice, each path is shifted and shifted back. That
// leaves all but four tiles in place: it exchanges two pairs, or if a path is empty, turns three.
// To do that to other tiles, push them into the longest path, undo the pushes that would have
// brought those four there, make the six trips, and retrace both.
#pragma once

#include "lookup/solve/rotate/room_board.hpp"

namespace tilebase::rotation {

// Only the cycle is open, and the blank is home. The other tiles must be an even permutation.
void sort_cycle(RoomBoard& board, const std::vector<int>& cycle, const Ear& ear);

}  // namespace tilebase::rotation
