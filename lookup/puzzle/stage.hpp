// Under multi rules one move carries tiles of several patterns, so their distances do not add up.
// But the distance to a stage, a goal that names only some of the tiles and the blank, is a lower
// bound, and so is the greatest of several.
#pragma once

#include <vector>

#include "lookup/puzzle/symmetry.hpp"

namespace tilebase {

// One more would make each table eight times as large, and its distances one move longer.
inline constexpr int stage_tiles = 7;

// The stored goal's first tiles, and its last: on a million random 4x4 boards, no other pair of
// those tried prunes over 3% more. None unless it is an ordinary multi puzzle of 15 or 16 cells.
inline std::vector<Board> stages_of(const Puzzle& puzzle) {
  const int cells = puzzle.shape.cells();
  if (!puzzle.is_ordinary() || puzzle.rules != Rules::multi || cells < 15 || cells > 16) return {};
  const Board goal = puzzle.goal();
  std::vector<Board> stages;
  for (const int first : {1, cells - stage_tiles}) {
    std::vector<Tile> tiles(goal.tiles().begin(), goal.tiles().end());
    for (Tile& tile : tiles) {
      if (tile != blank_tile && (tile < first || tile >= first + stage_tiles)) tile = any_tile;
    }
    stages.push_back(Board::with_alike(puzzle.shape, std::move(tiles)));
  }
  return stages;
}

}  // namespace tilebase
