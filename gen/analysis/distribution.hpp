// How a puzzle's states spread over the depths.
#pragma once

#include <cstdint>
#include <vector>

#include "tilebase/gen/sweep/job.hpp"
#include "tilebase/lookup/table/catalog.hpp"

namespace tilebase {

// Up to here, counting a puzzle takes seconds at most.
inline constexpr int max_cells_counted_unasked = 12;

struct Distribution {
  std::vector<std::uint64_t> counts;  // the states at each depth

  std::uint64_t states() const;
  int max_depth() const { return static_cast<int>(counts.size()) - 1; }
  double mean() const;
};

// From the header of the goal's table, or else by a sweep. If that would take long, it throws
// TableError and names the command that makes the table.
Distribution distribution_of(const Board& goal, Rules rules, const Catalog& catalog,
                             const JobOptions& options);

}  // namespace tilebase
