#include "lookup/puzzle/pattern.hpp"

#include <algorithm>
#include <bit>
#include <set>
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

// From a letter for each cell of the stored goal.
Partition pictured(const Puzzle& puzzle, std::string_view picture) {
  Partition partition(std::ranges::max(picture) - 'a' + 1);
  for (int cell = 0; cell < puzzle.shape.cells(); ++cell) {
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
  // Six, two and seven tiles take an eighth of the time and the room of eight and seven. A stored
  // blank is in the last two rows. With no pattern of seven, the deepest boards take six times as
  // long.
  if (makes_tables_while_users_wait && puzzle.shape == Shape{4, 4}) {
    return pictured(puzzle,
                    "aaab"
                    "aaab"
                    "cccc"
                    "cccc");
  }
  // The last region has a cell to spare, and holds a cell of every class for the blank.
  if (cells == 25)
    return pictured(puzzle,
                    "aaabb"
                    "aaabb"
                    "ccdbb"
                    "ccddd"
                    "ccddd");
  Partition partition(cells <= 16 ? 2 : cells <= 21 ? 3 : 4);
  const int parts = static_cast<int>(partition.size());
  int tile = 0;
  for (CellSet left = tile_cells(puzzle); left != 0; left &= left - 1, ++tile) {
    partition[tile * parts / (cells - 1)] |= only_cell(std::countr_zero(left));
  }
  return partition;
}

bool is_default(const Puzzle& puzzle, const Partition& partition) {
  const Partition usual = default_partition(puzzle);
  return std::is_permutation(partition.begin(), partition.end(), usual.begin(), usual.end());
}

std::vector<Partition> extra_partitions(const Puzzle& puzzle) {
  if (puzzle != Puzzle{{5, 5}, Rules::single, 24}) return {};
  std::vector<Partition> partitions;
  for (const char* picture :
       {"aaabbaaabbccbbdccdddccddd", "aaabbaaabbcccbbcccddddddd", "aaaaabbbbaccbbdccdddccddd",
        "aaaccabbccabbccabbddddddd", "aaaaaabbbbccbbdccdddccddd", "aaaaaabbbbcccbbcccddddddd",
        "aaaaaabbbbccdbbccdddccddd", "aaaaaabbbbcccbbccdddcdddd", "aaabbaaabbcccbbccdddcdddd",
        "abbccabbccabccdabdddaaddd", "abbccabbccabdccabdddaaddd", "abcccabbccabbcdabdddaaddd",
        "abcccabbccabbdcabdddaaddd"}) {
    partitions.push_back(pictured(puzzle, picture));
  }
  return partitions;
}

std::vector<CellSet> extra_patterns(const Puzzle& puzzle) {
  std::set<CellSet> patterns;
  for (const Partition& partition : extra_partitions(puzzle)) {
    patterns.insert(partition.begin(), partition.end());
  }
  for (const CellSet usual : default_partition(puzzle)) patterns.erase(usual);
  return {patterns.begin(), patterns.end()};
}

}  // namespace tilebase
