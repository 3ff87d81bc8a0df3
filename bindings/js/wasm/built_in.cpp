// In place of lookup/table/built_in.cpp. Those tables would double the download, and each takes
// only milliseconds to make.
#include "lookup/table/built_in.hpp"

#include "lookup/table/folder.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase {

std::optional<TableFile> built_in_table(const Puzzle& puzzle) {
  constexpr int most_cells = 9;
  if (!puzzle.is_ordinary() || puzzle.shape.cells() > most_cells) return std::nullopt;
  const std::filesystem::path folder = "/built-in";
  const std::filesystem::path path = folder / table_file_name(puzzle, Encoding::compact);
  if (!std::filesystem::exists(path)) {
    generate(puzzle.goal(), {.rules = puzzle.rules, .layout = Encoding::compact, .folder = folder});
  }
  return TableFile(path);
}

}  // namespace tilebase
