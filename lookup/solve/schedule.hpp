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

// The same with all the time given to the optimal search, which stops at paths of `most` moves.
ida::Progress find_optimal_path(GoalTables& tables, const Board& start,
                                const SolverOptions& options, int most, const Deadline& deadline);

// Whether a search would have the missing tables made early in its time limit, or has told the user
// why it cannot.
bool sees_to_tables(GoalTables& tables, const SolverOptions& options);

// The same goal with the set that SolverOptions::patterns names, which is made now if it is
// missing. Throws TableError if it cannot be.
std::shared_ptr<GoalTables> with_patterns(GoalTables& tables, const std::string& partition,
                                          const SolverOptions& options);

// Has them made with no search first, if a long enough search would.
void make_tables_now(GoalTables& tables, const SolverOptions& options);

}  // namespace tilebase
