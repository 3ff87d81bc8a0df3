// What the peers of a job will send each other, worked out before it starts.
#pragma once

#include "tilebase/gen/generate.hpp"

namespace tilebase {

// In bytes, over all peers. Up to 12 cells, `frontier` and `parents` are counted exactly; above,
// they come from a sample of the chunks.
struct Traffic {
  double frontier = 0;  // the most for one frontier, which is when no chunk is idle
  double sweep = 0;     // an estimate for all the frontiers
  double parents = 0;   // to write a full table
};

// For a whole puzzle. Throws InputError if it has more than max_ranked_cells.
Traffic traffic_needed(const TablePlan& table);

}  // namespace tilebase
