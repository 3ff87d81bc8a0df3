// How a puzzle's states spread over the depths.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gen/plan/plan.hpp"
#include "lookup/table/block_reader.hpp"
#include "lookup/table/folder.hpp"
#include "tilebase/gen/job.hpp"
#include "tilebase/lookup/catalog.hpp"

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

  std::uint64_t count(int depth) const {
    return depth >= 0 && depth <= max_depth() ? counts[depth] : 0;
  }
  double share(int depth) const;
  double cumulative_share(int depth) const;

  // The count over that of the depth before; nothing if there is none there.
  std::optional<double> growth(int depth) const;
};

// From the header of the goal's table, or else by a sweep. If that would take long, it throws
// TableError and gives advice_on_table.
Distribution distribution_of(const Board& goal, Rules rules, const Catalog& catalog,
                             const JobOptions& options);

// The same, as part of a job that is under way.
Distribution find_distribution(const Board& goal, Rules rules, const Catalog& catalog, Job& job);

// What to run for a whole table in `folder`. If none fits, it says so and names a command that
// does work: for a compact table the count, if that fits, and otherwise the plan.
std::string advice_on_table(const Board& goal, Rules rules, Encoding layout,
                            const std::filesystem::path& folder, Resources available);

// "13.25%", and "<0.01%" or ">99.99%" where rounding would say none or all.
std::string in_percent(double share);

// "3 rows x 3 columns, single rules, goal 123456780"
std::string puzzle_in_words(const Board& goal, Rules rules);

}  // namespace tilebase
