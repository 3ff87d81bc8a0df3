#include "lookup/notation/partition.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "lookup/puzzle/symmetry.hpp"
#include "lookup/text/characters.hpp"
#include "lookup/text/numbers.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase {
namespace {

// The goal's tiles that can move, in the order of its cells, and their cells in the stored goal.
std::vector<std::pair<Tile, CellSet>> stored_homes(const Board& goal, Rules rules) {
  const Reduction reduction(goal, rules);
  std::vector<std::pair<Tile, CellSet>> homes;
  for (int cell = 0; cell < goal.shape().cells(); ++cell) {
    const int stored = reduction.stored_cell(cell);
    if (stored >= 0 && cell != goal.blank()) homes.emplace_back(goal[cell], only_cell(stored));
  }
  return homes;
}

class PartitionReader {
 public:
  PartitionReader(std::string_view text, const Board& goal, Rules rules)
      : text_(text), goal_(goal), homes_(stored_homes(goal, rules)) {}

  // Tiles are dealt out in the order of their cells.
  Partition by_sizes() const {
    Partition partition;
    auto next = homes_.begin();
    for (const std::string_view size : split(text_, "-+, ")) {
      partition.push_back(0);
      for (int tile = tile_in(size); tile > 0; --tile) {
        if (next == homes_.end()) reject("its sizes add up to more than the board's tiles");
        partition.back() |= next++->second;
      }
    }
    return partition;
  }

  Partition by_tiles() const {
    Partition partition;
    for (const std::string_view group : split(text_, "/")) {
      partition.push_back(0);
      for (const std::string_view range : split(group, ", ")) {
        const std::size_t dash = range.find('-');
        const int first = tile_in(range.substr(0, dash));
        const int last = dash == std::string_view::npos ? first : tile_in(range.substr(dash + 1));
        for (const auto& [tile, home] : homes_) {
          if (tile >= first && tile <= last) partition.back() |= home;
        }
      }
    }
    return partition;
  }

  Partition by_letters() const {
    std::string picture;
    for (const std::string_view piece : split(text_, "/ ")) picture += piece;
    if (std::ssize(picture) != cells()) reject("it needs one character for each cell");
    std::map<char, CellSet> patterns;
    for (const auto& [tile, home] : homes_) {
      const char letter = picture[std::ranges::find(goal_.tiles(), tile) - goal_.tiles().begin()];
      if (!is_letter(letter)) reject("only the goal's blank may have no letter");
      patterns[letter] |= home;
    }
    Partition partition;
    for (const auto& [letter, pattern] : patterns) partition.push_back(pattern);
    return partition;
  }

  void require_each_tile_once(const Partition& partition) const {
    for (const auto& [tile, home] : homes_) {
      const auto copies = std::ranges::count_if(
          partition, [cell = home](CellSet one) { return (one & cell) != 0; });
      if (copies == 1) continue;
      reject("tile " + name_of_tile(tile) + " is " + (copies == 0 ? "missing" : "repeated") +
             ", and each must be in exactly one pattern");
    }
  }

 private:
  int cells() const { return goal_.shape().cells(); }

  int tile_in(std::string_view word) const {
    const std::uint64_t number = parse_number(word).value_or(0);
    if (number == 0 || number >= static_cast<std::uint64_t>(cells())) {
      reject(excerpt(word) + " is not a number from 1 to " + std::to_string(cells() - 1));
    }
    return static_cast<int>(number);
  }

  [[noreturn]] void reject(const std::string& fault) const {
    throw InputError({excerpt(text_) + " is no partition: " + fault,
                      "write one like 5-5-5, 1-7/8-15 or aaaa/aaaa/bbbb/bbb."});
  }

  std::string_view text_;
  const Board& goal_;
  std::vector<std::pair<Tile, CellSet>> homes_;
};

}  // namespace

Partition parse_partition(std::string_view text, const Board& goal, Rules rules) {
  const Puzzle puzzle = puzzle_for(goal, rules);
  Partition usual = default_partition(puzzle);
  if (text.empty()) return usual;
  const PartitionReader reader(text, goal, rules);
  const bool has_letters = std::ranges::any_of(text, is_letter);
  const bool sizes = !has_letters && text.find('/') == std::string_view::npos;
  Partition partition = has_letters ? reader.by_letters()
                        : sizes     ? reader.by_sizes()
                                    : reader.by_tiles();
  if (sizes && std::ranges::is_permutation(partition, usual, {}, count_of, count_of)) return usual;
  reader.require_each_tile_once(partition);
  require_valid(puzzle, partition);
  return partition;
}

std::vector<CellSet> patterns_named(std::string_view text, const Board& goal, Rules rules) {
  if (text != extra_patterns_word) return parse_partition(text, goal, rules);
  std::vector<CellSet> patterns = extra_patterns(puzzle_for(goal, rules));
  if (!patterns.empty()) return patterns;
  throw InputError(Message{"only 5x5 with the blank in a corner has extra pattern databases",
                           "give a partition, such as 5-5-5"});
}

std::vector<Tile> tiles_in(CellSet pattern, const Board& goal) {
  std::vector<Tile> tiles;
  for (const auto& [tile, home] : stored_homes(goal, Rules::single)) {
    if ((pattern & home) != 0) tiles.push_back(tile);
  }
  std::sort(tiles.begin(), tiles.end());
  return tiles;
}

std::string tiles_of(CellSet pattern, const Board& goal, char separator) {
  std::string text;
  for (const Tile tile : tiles_in(pattern, goal)) text += separator + std::to_string(tile);
  return text.substr(text.empty() ? 0 : 1);
}

std::string to_string(const Partition& partition, const Board& goal) {
  Partition sorted = partition;
  std::ranges::sort(sorted, {}, [&](CellSet pattern) { return tiles_in(pattern, goal).front(); });
  std::string text;
  for (const CellSet pattern : sorted)
    text += (text.empty() ? "" : "/") + tiles_of(pattern, goal, ',');
  return text;
}

}  // namespace tilebase
