// Where two paths from one start part, and where they meet again.
#pragma once

#include "tilebase/lookup/solver.hpp"

namespace tilebase {

// The stretches of `known` that `other` does in fewer moves, in order. Both paths end at the goal.
// With them all replaced, `known` is no longer than `other`.
std::vector<Replacement> shorter_stretches(const Board& start, const Board& goal, const Path& known,
                                           const Path& other);

Path with_replaced(const Path& known, const std::vector<Replacement>& replaced);

}  // namespace tilebase
