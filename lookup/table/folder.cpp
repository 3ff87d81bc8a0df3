#include "lookup/table/folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "lookup/puzzle/class_rank.hpp"
#include "lookup/table/format.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

// "1234.xxxx.x==x.xxxx": a character for each cell. The classes are numbered as they come, and only
// a long corridor has more of them than there are characters.
std::string picture_of(const Board& goal) {
  constexpr std::string_view marks = "0123456789abcdefghijklmnopqrstuvw";
  std::string picture;
  for (int cell = 0; cell < std::min(goal.shape().cells(), max_class_cells); ++cell) {
    if (cell > 0 && goal.shape().col_of(cell) == 0) picture += '.';
    const Tile tile = goal.written(cell);
    picture += tile == any_tile      ? "x"
               : tile == wall_tile   ? "="
               : tile < marks.size() ? std::string(1, marks[tile])
                                     : fmt::format("_{}_", tile);
  }
  return picture;
}

std::string name_stem(const Puzzle& puzzle) {
  if (!puzzle.is_ordinary()) {
    return fmt::format("{}-{}-goal-{}-", to_string(puzzle.shape.wide()), name_of(puzzle.rules),
                       picture_of(shown_goal(puzzle)));
  }
  const Board goal = shown_goal(puzzle);
  const Shape shape = goal.shape();
  return fmt::format("{}-{}-blank-r{}c{}-", to_string(shape), name_of(puzzle.rules),
                     shape.row_of(goal.blank()) + 1, shape.col_of(goal.blank()) + 1);
}

// The pairs of tiles that share a pattern: their conflicts are what the bound can see.
int strength_of(const Partition& partition) {
  int pairs = 0;
  for (const CellSet pattern : partition) pairs += count_of(pattern) * (count_of(pattern) - 1) / 2;
  return pairs;
}

// The strongest way to cover the cells with at most so many of the patterns; empty if there is
// none.
Partition cover(CellSet cells, const std::vector<CellSet>& patterns, std::size_t most) {
  Partition best;
  for (const CellSet pattern : patterns) {
    if (most == 0 || (pattern & ~cells) != 0 || !has_cell(pattern, std::countr_zero(cells)))
      continue;
    if (pattern == cells) return {pattern};
    Partition found = cover(cells ^ pattern, patterns, most - 1);
    if (!found.empty()) found.insert(found.begin(), pattern);
    if (strength_of(found) > strength_of(best)) best = found;
  }
  return best;
}

}  // namespace

std::string table_file_name(const Puzzle& puzzle, Encoding encoding) {
  return name_stem(puzzle) + std::string(name_of(encoding)) + ".tlb";
}

std::string pattern_file_name(const Puzzle& puzzle, CellSet pattern) {
  return fmt::format("{}pattern-{:0{}x}.tlb", name_stem(puzzle), pattern,
                     (puzzle.shape.cells() + 3) / 4);
}

std::vector<fs::path> tables_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (entry.path().extension() == ".tlb") paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::vector<CellSet> patterns_in(const fs::path& folder, const Puzzle& puzzle) {
  std::vector<CellSet> patterns;
  for (const fs::path& path : tables_in(folder)) {
    const std::string name = path.filename().string();
    CellSet pattern = 0;
    std::from_chars(&name[name.rfind('-') + 1], &name.back(), pattern, 16);
    if (is_valid_pattern(puzzle, pattern) && name == pattern_file_name(puzzle, pattern)) {
      patterns.push_back(pattern);
    }
  }
  return patterns;
}

std::vector<CellSet> stray_patterns(const fs::path& folder, const Puzzle& puzzle) {
  const std::vector<CellSet> patterns = patterns_in(folder, puzzle);
  std::vector<CellSet> strays = patterns;
  std::erase_if(strays, [&](CellSet pattern) {
    return !cover(tile_cells(puzzle) ^ pattern, patterns, max_patterns - 1).empty();
  });
  return strays;
}

void require_whole(const TableFile& file) {
  if (file.header().pattern == 0) return;
  throw InputError(
      {file.name() + " is one of a set of pattern databases, which only guide a search", "",
       give(Setting::tables, "FOLDER", "to use their folder")});
}

bool is_stronger(const Puzzle& puzzle, const Partition& one, const Partition& other) {
  const auto merit = [&](const Partition& partition) {
    return std::pair(strength_of(partition), is_default(puzzle, partition));
  };
  return merit(one) > merit(other);
}

Partition best_partition(const Puzzle& puzzle, std::vector<CellSet> patterns) {
  const Partition strongest = cover(tile_cells(puzzle), patterns, max_patterns);
  const Partition usual = default_partition(puzzle);
  std::erase_if(patterns, [&](CellSet pattern) { return std::ranges::count(usual, pattern) == 0; });
  const Partition found = cover(tile_cells(puzzle), patterns, max_patterns);
  return is_stronger(puzzle, found, strongest) ? found : strongest;
}

}  // namespace tilebase
