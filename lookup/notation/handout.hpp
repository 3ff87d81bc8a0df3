// Boards for a class to solve on paper. Nothing on it says which are solvable.
#pragma once

#include <span>
#include <string>

#include "tilebase/lookup/notation.hpp"

namespace tilebase {

struct Exercise {
  std::string id;
  Board start;
  Board goal;
  Rules rules;
};

// Each has its id, its goal and a line for the answer, and none is split between pages. The SVG has
// A4 pages one below another, and the HTML fits any paper. `convention` is what the class is asked
// to write. Both throw InputError past most_cells_in_picture.
std::string handout_as_svg(std::span<const Exercise> exercises, Convention convention);
std::string handout_as_html(std::span<const Exercise> exercises, Convention convention);

}  // namespace tilebase
