// How a puzzle's states spread over the depths.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tilebase/gen/job.hpp"
#include "tilebase/lookup/catalog.hpp"

namespace tilebase {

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

// From the header of the goal's table, or else by a sweep, which up to 12 cells takes seconds at
// most. Past that it throws TableError, with a remedy that fits this machine, and past 16 cells
// InputError.
Distribution distribution_of(const Board& goal, Rules rules, const Catalog& catalog, Job& job);
Distribution distribution_of(const Board& goal, Rules rules, const Catalog& catalog,
                             const JobOptions& options);

}  // namespace tilebase
