// Why a board cannot reach a goal, in words. These are for boards with no tiles that are alike, and
// throw InputError for any other.
#pragma once

#include <string>
#include <vector>

#include "tilebase/lookup/board.hpp"

namespace tilebase {

// "5 inversions + the blank in row 2 (odd)"
std::string parity_in_words(const Board& board);

// Those of named_goals that the start can reach without diagonal moves.
std::vector<NamedGoal> goals_reached_by(const Board& start);

// Both of those in one line, for a start that cannot reach the goal.
std::string why_unsolvable(const Board& start, const Board& goal);

}  // namespace tilebase
