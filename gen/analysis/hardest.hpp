// The boards that are farthest from the goal.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tilebase/gen/census.hpp"

namespace tilebase {

// The most boards in one list. An export has them all.
inline constexpr std::uint64_t max_listed_boards = 5'000'000;

// The `count` deepest, or by default all at the greatest depth. The deepest come first, and equals
// in the order of their ranks.
std::vector<RatedBoard> hardest_boards(const Census& census, Job& job,
                                       std::optional<std::uint64_t> count = {});

// Throws InputError past max_listed_boards.
void require_listable(std::uint64_t boards);

}  // namespace tilebase
