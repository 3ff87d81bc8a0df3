// Which entries make one board, and which are a size above it. Places count from the next entry.
#pragma once

#include <optional>

#include "lookup/records/entries.hpp"

namespace tilebase {

// How many entries, from `first`, make a whole board; 0 if none do. A board takes rows until it is
// whole and the next brings no new tiles.
std::size_t grid_length(Entries& entries, std::size_t first, const BoardStyle& style);

// Whether the entry after `at` could be the row below it.
bool has_row_below(Entries& entries, std::size_t at, const BoardStyle& style);

// A bad grid is its paragraph, or one board's height of a paragraph that holds several.
std::size_t broken_grid_length(Entries& entries, std::optional<Shape> expected);

// "3", "3 4" or "3x4", if that is no board, whatever follows.
std::optional<Shape> size_at(Entries& entries, std::size_t at);

// The same, if a board of that size follows.
bool is_fitting_size(Entries& entries, std::size_t at, BoardStyle style);

}  // namespace tilebase
