// Which entries make one board, and which is a number above it. Places count from the next entry.
#pragma once

#include <cstdint>
#include <optional>

#include "lookup/records/entries.hpp"

namespace tilebase {

struct Grids {
  // How many entries, from `first`, make a whole board; 0 if none do, or only a piece of a bad one.
  std::size_t length_at(std::size_t first) const;

  // A bad grid is its paragraph, or one board's height of a paragraph that holds several.
  std::size_t broken_length() const;

  // Whether the entry after `at` could be the row below it.
  bool has_row_below(std::size_t at) const;

  // "3", "3 4" or "3x4", if that is no board, whatever follows.
  std::optional<Shape> size_at(std::size_t at) const;

  // Whether that is there, and a board of that size follows.
  bool has_fitting_size_at(std::size_t at) const;

  Entries& entries;
  const BoardStyle& style;
  std::optional<Shape> last_shape{};  // of the board before
};

}  // namespace tilebase
