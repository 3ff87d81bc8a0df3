// Which tables a goal should have, what they cost, and how to advise making them.
#pragma once

#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {

// The largest boards whose whole table one machine can be expected to make.
inline constexpr int max_table_cells = 14;

struct TableCost {
  double seconds = 0;  // on one core
  double bytes = 0;    // of memory, which is more than of disk
};

// Of the tables that a provider makes for this goal, to within a factor of two.
TableCost cost_of_tables(const Board& goal, Rules rules);

// Whether tables that guide a search are the cheap way to fast answers, and not a whole table.
bool is_best_with_patterns(const Board& goal, Rules rules);

// Generating the usual tables for this goal.
Remedy generating(const Board& goal, Rules rules);

// The same for tables that any machine can make and that give fast answers, if there are such.
Remedy generating_for_speed(const Board& goal, Rules rules);

}  // namespace tilebase
