// Goals and puzzles as messages name them.
#pragma once

#include <string>
#include <vector>

#include "tilebase/lookup/error.hpp"
#include "tilebase/lookup/puzzle.hpp"

namespace tilebase {

// The goal's name, or else its board.
std::string goal_in_words(const Board& goal);

// What follows a shape: nothing for the usual rules, ", multi-tile moves" or ", diagonal moves".
std::string unusual_rules(Rules rules);

// The settings for this goal and these rules, where they are not the default.
std::vector<Choice> unusual_choices(const Board& goal, Rules rules);

// A goal that the puzzle's table serves: a named one, if it is partial and there is one.
Board example_goal(const Puzzle& puzzle);

// "3x4, multi-tile moves, the goal's blank in row 3, column 4"
std::string describe(const Puzzle& puzzle);

// The named goals that the puzzle's table serves, or else one goal that it does.
std::string goals_served(const Puzzle& puzzle);

// The same for the searches that have this puzzle as a stage; empty if there are none.
std::string goals_guided(const Puzzle& puzzle);

}  // namespace tilebase
