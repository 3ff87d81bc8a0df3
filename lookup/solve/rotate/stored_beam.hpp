// A beam search for a goal that is a set of boards. It stores its boards, so it is for small ones.
#pragma once

#include <optional>

#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/deadline.hpp"

namespace tilebase::rotation {

// Keeps the `width` most promising states at each depth. Nothing if that finds no path of at most
// `most_moves` by the deadline. The start must not be solved.
std::optional<Path> stored_beam(const Board& start, const Board& goal, Rules rules, int width,
                                std::size_t most_moves, const Deadline& deadline);

}  // namespace tilebase::rotation
