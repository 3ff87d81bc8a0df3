// The paths that are optimal, or nearly so. Such a path is at most `within` moves longer than the
// distance, visits no board twice, and ends at the first solved board that it meets.
//
// Both calls find none for a board that cannot reach the goal. They throw OutOfReach if a search
// runs out of time or memory, and InputError unless `within` is from 0 to max_within.
#pragma once

#include <cstdint>
#include <functional>

#include "tilebase/lookup/solver.hpp"

namespace tilebase {

inline constexpr int max_within = 1000;

// Unless `within` is 0 it must follow every path, and the solver's time limit is for all of them.
// Throws InputError if the count passes 2^64.
std::uint64_t count_paths(const Solver& solver, const Board& start, int within);

// The shortest first, and those of one length in the solver's order.
void for_each_path(const Solver& solver, const Board& start, int within,
                   const std::function<void(const Path&)>& visit);

}  // namespace tilebase
