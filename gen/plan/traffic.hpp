// What the ranks of a job will send each other, worked out before it starts.
#pragma once

#include <optional>

#include "lookup/table/format.hpp"

namespace tilebase {

// In bytes, over all ranks. Up to 12 cells, `frontier` and `parents` are counted exactly; above,
// they come from a sample of the chunks.
struct Traffic {
  double frontier = 0;  // the most for one frontier, which is when no chunk is idle
  double sweep = 0;     // an estimate for all the frontiers
  double parents = 0;   // to write a full table
};

// Throws InputError if the puzzle has more than max_ranked_cells.
Traffic traffic_needed(const Puzzle& puzzle, std::optional<Encoding> layout, int ranks);

}  // namespace tilebase
