// A pattern is some of a stored puzzle's tiles, named by their cells in its goal. Counting only the
// moves of a pattern's tiles gives a lower bound, and the bounds of a partition's patterns add up.
#pragma once

#include <cstdint>
#include <vector>

#include "lookup/puzzle/rank.hpp"

namespace tilebase {

using Partition = std::vector<CellSet>;

inline constexpr int max_pattern_cells = 25;
inline constexpr int min_pattern_tiles = 2;
inline constexpr int max_pattern_tiles = 9;
inline constexpr int max_patterns = 6;

constexpr CellSet only_cell(int cell) { return CellSet{1} << cell; }
constexpr CellSet cells_before(int cell) { return only_cell(cell) - 1; }
constexpr bool has_cell(CellSet cells, int cell) { return (cells >> cell & 1) != 0; }

constexpr int count_of(CellSet cells) { return count_bits(cells); }

inline CellSet tile_cells(const Puzzle& puzzle) {
  return cells_before(puzzle.shape.cells()) & ~only_cell(puzzle.goal_blank);
}

// A stored tile's cell in the goal.
inline int home_of(Tile tile, const Puzzle& puzzle) {
  return tile <= puzzle.goal_blank ? tile - 1 : tile;
}

// An ordinary goal, single rules, and 6 to max_pattern_cells cells.
bool can_have_patterns(const Puzzle& puzzle);

// Two tiles must stay outside, so that the pattern's can reach every order.
bool is_valid_pattern(const Puzzle& puzzle, CellSet pattern);
void require_valid(const Puzzle& puzzle, CellSet pattern);

// Throws InputError unless the patterns are valid and hold each tile once.
void require_valid(const Puzzle& puzzle, const Partition& partition);

// Korf and Felner's: 8 + 7 tiles for 4x4, and 6-6-6-6 for 5x5. Other shapes are cut into bands.
// Throws InputError if the puzzle cannot have patterns.
Partition default_partition(const Puzzle& puzzle);
bool is_default(const Puzzle& puzzle, const Partition& partition);

// For 5x5 with the blank in a corner; other puzzles have none. The first four are Clausecker's, and
// the rest share many of their patterns.
std::vector<Partition> extra_partitions(const Puzzle& puzzle);

// Their patterns that the default lacks, each once.
std::vector<CellSet> extra_patterns(const Puzzle& puzzle);

}  // namespace tilebase
