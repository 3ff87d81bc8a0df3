// Pictures that say more than to_svg does: a verdict, or boards for a class to solve on paper.
#pragma once

#include <span>
#include <string>

#include "tilebase/lookup/notation.hpp"

namespace tilebase {

// The board, marked as one that cannot reach its goal.
std::string unsolvable_to_svg(const Board& board);

struct Exercise {
  std::string id;
  Board start;
  Board goal;
  Rules rules = Rules::single;
};

// Each has its id, its goal and a line for the answer. None is split between pages, or marked as
// unsolvable. The SVG has A4 pages one below another, and the HTML fits any paper. `convention` is
// what the class is asked to write. Both throw InputError if there are none, or over a million
// cells.
std::string handout_as_svg(std::span<const Exercise> exercises, Convention convention);
std::string handout_as_html(std::span<const Exercise> exercises, Convention convention);

}  // namespace tilebase
