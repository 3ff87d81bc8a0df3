#include "tilebase/gen/analysis/distribution.hpp"

#include <numeric>

#include "tilebase/gen/store/generate.hpp"

namespace tilebase {

std::uint64_t Distribution::states() const {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

double Distribution::mean() const {
  std::uint64_t moves = 0;
  for (std::size_t depth = 0; depth < counts.size(); ++depth) moves += depth * counts[depth];
  return static_cast<double>(moves) / static_cast<double>(states());
}

Distribution distribution_of(const Board& goal, Rules rules, const Catalog& catalog,
                             const JobOptions& options) {
  const Puzzle puzzle = puzzle_for(goal, rules);
  if (const auto table = catalog.find(puzzle)) return {table->header().counts};
  if (goal.shape().cells() > max_cells_counted_unasked) {
    throw TableError(
        "there is no " + to_string(goal.shape()) +
        " table, and counting it takes more than seconds; run: " + generating_command(goal, rules) +
        " (with --count-only, for the counts alone)");
  }
  Job job(options);
  return {count_depths(puzzle, job)};
}

}  // namespace tilebase
