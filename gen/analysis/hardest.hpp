// The boards that are farthest from the goal.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tilebase/gen/census.hpp"

namespace tilebase {

// The `count` deepest, or by default all at the greatest depth. The deepest come first, and equals
// in the order of their ranks.
std::vector<RatedBoard> hardest_boards(const Census& census, Job& job,
                                       std::optional<std::uint64_t> count = {});

}  // namespace tilebase
