// An order in which cells can be filled and then left alone.
#pragma once

#include <vector>

#include "tilebase/lookup/board.hpp"

namespace tilebase::beam {

// Every cell that the goal's blank can reach, in groups. On a rectangle, each group is an outer row
// or column, away from the blank's home, and the last is the few cells round that. Among walls, a
// line also takes the cells that it would leave in a dead end.
std::vector<std::vector<int>> lines_of(const Board& goal, Rules rules);

}  // namespace tilebase::beam
