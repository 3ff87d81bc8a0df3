// A board drawn from all that can reach a goal, each equally likely, with no sweep or search.
#pragma once

#include "gen/analysis/random.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase {

Board random_board(const Board& goal, Rules rules, Random random);

}  // namespace tilebase
