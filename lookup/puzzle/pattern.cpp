#include "lookup/puzzle/pattern.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <string_view>

#include "lookup/os/platform.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {
namespace {

int most_tiles(Shape shape) { return std::min(max_pattern_tiles, shape.cells() - 3); }

void require_patterns(const Puzzle& puzzle) {
  if (can_have_patterns(puzzle)) return;
  throw InputError(
      "pattern databases are for single rules, ordinary goals and boards of 6 to " +
      std::to_string(max_pattern_cells) +
      " cells, or for multi rules and 15 or 16; any other board is answered without them");
}

// Six, two and seven tiles, which take an eighth of the time and the room of eight and seven. A
// stored blank is in the last two rows. With no pattern of seven, the deepest boards take six times
// as long.
Partition quick_partition(const Puzzle& puzzle) {
  constexpr std::string_view picture =
      "aaab"
      "aaab"
      "cccc"
      "cccc";
  Partition partition(3);
  for (int cell = 0; cell < 16; ++cell) {
    if (cell != puzzle.goal_blank) partition[picture[cell] - 'a'] |= only_cell(cell);
  }
  return partition;
}

}  // namespace

bool can_have_patterns(const Puzzle& puzzle) {
  const int cells = puzzle.shape.cells();
  return puzzle.is_ordinary() && puzzle.rules == Rules::single && cells >= 6 &&
         cells <= max_pattern_cells;
}

bool is_valid_pattern(const Puzzle& puzzle, CellSet pattern) {
  return can_have_patterns(puzzle) && (pattern & ~tile_cells(puzzle)) == 0 &&
         count_of(pattern) >= min_pattern_tiles && count_of(pattern) <= most_tiles(puzzle.shape);
}

void require_valid(const Puzzle& puzzle, CellSet pattern) {
  require_patterns(puzzle);
  if (is_valid_pattern(puzzle, pattern)) return;
  throw InputError("a pattern on this board takes " + std::to_string(min_pattern_tiles) + " to " +
                   std::to_string(most_tiles(puzzle.shape)) + " of its tiles, and one has " +
                   std::to_string(count_of(pattern)) + "; change the partition");
}

void require_valid(const Puzzle& puzzle, const Partition& partition) {
  require_patterns(puzzle);
  if (partition.size() > max_patterns) {
    throw InputError("a partition may have at most " + std::to_string(max_patterns) +
                     " patterns; join some");
  }
  CellSet covered = 0;
  int tiles = 0;
  for (const CellSet pattern : partition) {
    require_valid(puzzle, pattern);
    covered |= pattern;
    tiles += count_of(pattern);
  }
  if (covered != tile_cells(puzzle) || tiles != count_of(covered)) {
    throw InputError("a partition must put each tile in exactly one pattern");
  }
}

Partition default_partition(const Puzzle& puzzle) {
  require_patterns(puzzle);
  const int cells = puzzle.shape.cells();
  if (makes_tables_while_users_wait && puzzle.shape == Shape{4, 4}) return quick_partition(puzzle);
  Partition partition(cells <= 16 ? 2 : cells <= 21 ? 3 : 4);
  const int parts = static_cast<int>(partition.size());
  // The last region has a cell to spare, and holds a cell of every class for the blank.
  constexpr std::string_view five_by_five =
      "aaabb"
      "aaabb"
      "ccdbb"
      "ccddd"
      "ccddd";
  int tile = 0;
  for (CellSet left = tile_cells(puzzle); left != 0; left &= left - 1, ++tile) {
    const int cell = std::countr_zero(left);
    partition[cells == 25 ? five_by_five[cell] - 'a' : tile * parts / (cells - 1)] |=
        only_cell(cell);
  }
  return partition;
}

}  // namespace tilebase
