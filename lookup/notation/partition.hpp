// Partitions and patterns as text.
#pragma once

#include <string>
#include <string_view>

#include "lookup/puzzle/pattern.hpp"

namespace tilebase {

// Reads sizes (5-5-5), the tiles of each pattern (1-7/8-15), or a letter for each cell of the goal
// (aaaa/aaaa/bbbb/bbb.). No text is the usual partition. The result is for the goal's stored
// puzzle. Throws InputError unless it is valid.
Partition parse_partition(std::string_view text, const Board& goal, Rules rules = Rules::single);

// The patterns to make for such a text, or for the word that stands for the extra_patterns.
inline constexpr std::string_view extra_patterns_word = "extra";
std::vector<CellSet> patterns_named(std::string_view text, const Board& goal, Rules rules);

// The tiles of a stored puzzle's pattern, as `goal` numbers them; and as text, "1 2 3 5".
std::vector<Tile> tiles_in(CellSet pattern, const Board& goal);
std::string tiles_of(CellSet pattern, const Board& goal, char separator = ' ');

// "1,2,3,4/5,6,7,8", which parse_partition reads.
std::string to_string(const Partition& partition, const Board& goal);

}  // namespace tilebase
