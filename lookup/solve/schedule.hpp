// How a search's time is spent: on which method, for how long, and whether on making tables. The
// methods know nothing of each other or of this. Every start must be able to reach the goal.
#pragma once

#include <optional>

#include "lookup/solve/goal_tables.hpp"
#include "lookup/solve/ida/ida_star.hpp"

namespace tilebase {

// The end of the options' time limit, counted from now.
Deadline deadline_of(const SolverOptions& options);

// The first optimal path in the order, or else the shortest found within the time limit. A known
// path comes back unless there is a shorter.
Solution find_best_path(GoalTables& tables, const Board& start, const SolverOptions& options,
                        std::optional<Path> known = std::nullopt);

// The same by one beam of the options' width, which is the same on every machine.
Solution find_beam_path(GoalTables& tables, const Board& start, const SolverOptions& options,
                        const std::optional<Path>& known = std::nullopt);

// The first with all the time given to the optimal search, which stops at paths of `most` moves.
ida::Progress find_optimal_path(GoalTables& tables, const Board& start,
                                const SolverOptions& options, int most, const Deadline& deadline);

// Whether a search would have the missing tables made early in its time limit, or has told the user
// why it cannot.
bool sees_to_tables(GoalTables& tables, const SolverOptions& options);

}  // namespace tilebase
