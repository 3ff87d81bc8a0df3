// The optimal search. The start must be able to reach the goal.
#pragma once

#include <optional>

#include "lookup/solve/ida/round.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::ida {

// How far the search from one start has come.
struct Progress {
  int lower_bound = 0;  // no path is shorter
  std::optional<Path> path{};
  // If not, time ran out. A path is then still optimal, but may not be the first in the order.
  bool is_finished = false;
  Views views{};        // of the last round
  SearchStats stats{};  // of the rounds so far
};

// IDA*: rounds with a rising bound, until one finds the first optimal path in the order or the
// bound passes `most`. It goes on from an earlier call's result, which may have had another
// heuristic. On one thread, a limit on the nodes stops it at the same place on every machine.
Progress ida_star(const Heuristic& heuristic, const Board& start, const SolverOptions& options,
                  int most, const Deadline& deadline, Progress so_far = {},
                  std::uint64_t most_generated = UINT64_MAX);

// Looks for any path as long as the lower bound, in a small part of that bound's round: the nodes
// whose estimates leave a margin, as those along an optimal path mostly do. The margin shrinks
// until a round has expanded enough. The heuristic must be that of the last round.
std::optional<Path> weighted_rounds(const Heuristic& heuristic, const Board& start,
                                    const SolverOptions& options, const Deadline& deadline,
                                    Progress& so_far, std::uint64_t enough_expanded);

}  // namespace tilebase::ida
