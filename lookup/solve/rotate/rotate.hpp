// The solver that always succeeds: any size, goal and rules, with no promise of the fewest moves.
//
// Both calls are safe from many threads, and throw InputError if the start cannot reach the goal.
#pragma once

#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/deadline.hpp"

namespace tilebase {

// The plain form: deterministic, and no search. Places rows and columns by rotating tiles into
// position, and finishes the last 2x3 cells from an exact table.
Path rotate_into_place(const Board& start, const Board& goal, Rules rules);

// The shortest path that it can find by the deadline, and never longer than the plain form. With no
// time limit it does a fixed, modest amount of work. It returns early when more time is unlikely to
// help, and promptly once the deadline has passed.
Path shortest_found(const Board& start, const Board& goal, Rules rules, const Deadline& deadline);

}  // namespace tilebase
