// The parts that pictures of boards are made of.
#pragma once

#include <string>

#include "tilebase/lookup/notation.hpp"

namespace tilebase {

inline constexpr std::size_t most_cells_in_picture = 1'000'000;

// Of a board that is drawn by the next: its height as `rows`, and its width as `cols`.
Shape drawn_size(Shape shape);

// Tiles that are not where `before` has them stand out. Their numbers need text-anchor="middle".
void draw_tiles(const Board& board, const Board& before, bool has_numbers, std::string& out);

}  // namespace tilebase
