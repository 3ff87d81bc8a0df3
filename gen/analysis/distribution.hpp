// How a puzzle's states spread over the depths.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tilebase/gen/sweep/job.hpp"
#include "tilebase/lookup/table/catalog.hpp"

namespace tilebase {

// Up to here, counting a puzzle takes seconds at most.
inline constexpr int max_cells_counted_unasked = 12;

struct Distribution {
  std::vector<std::uint64_t> counts;  // the states at each depth; the last is not 0

  std::uint64_t states() const;
  int max_depth() const { return static_cast<int>(counts.size()) - 1; }
  double mean() const;
  double deviation() const;  // of the whole population
  int median() const;        // the least depth within which half the states lie
  int mode() const;          // the least depth that no other outnumbers

  std::uint64_t count(int depth) const { return depth <= max_depth() ? counts[depth] : 0; }
  double share(int depth) const;
  double cumulative_share(int depth) const;

  // The count over that of the depth before; nothing if there is none there.
  std::optional<double> growth(int depth) const;
};

// From the header of the goal's table, or else by a sweep. If that would take long, it throws
// TableError and names the command that makes the table.
Distribution distribution_of(const Board& goal, Rules rules, const Catalog& catalog,
                             const JobOptions& options);

// The command that makes a table of the whole puzzle.
std::string whole_table_command(const Board& goal, Rules rules);

// "13.25%", and "<0.01%" or ">99.99%" where rounding would say none or all.
std::string in_percent(double share);

// "3 rows x 3 columns, single rules, goal 123456780"
std::string puzzle_in_words(const Board& goal, Rules rules);

}  // namespace tilebase
