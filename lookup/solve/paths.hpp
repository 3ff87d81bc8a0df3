// Every good move and every optimal path. For a board that cannot reach the goal there are none.
// Each call throws OutOfReach if a search runs out of time.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "tilebase/lookup/solve/solver.hpp"

namespace tilebase {

struct Hint {
  Move move;
  int distance = 0;  // after it
};

// Every legal move: the best first, and equals in the solver's order.
std::vector<Hint> hints(const Solver& solver, const Board& start);

// The moves that lead one step nearer, in the solver's order.
std::vector<Move> best_moves(const Solver& solver, const Board& start);

// The goal has one, which is empty. Throws InputError if the count passes 2^64.
std::uint64_t count_optimal_paths(const Solver& solver, const Board& start);

// In the solver's order, and in memory that does not grow with their number.
void for_each_optimal_path(const Solver& solver, const Board& start,
                           const std::function<void(const Path&)>& visit);

}  // namespace tilebase
