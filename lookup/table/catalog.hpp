// Where tables live, what they are called, and which one answers for a puzzle.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "tilebase/lookup/table/pattern_table.hpp"
#include "tilebase/lookup/table/table.hpp"

namespace tilebase {

// The largest boards whose whole table one machine can be expected to make.
inline constexpr int max_table_cells = 14;

// $TILEBASE_TABLES, else $XDG_DATA_HOME/tilebase if that is absolute, else
// ~/.local/share/tilebase; else empty.
std::filesystem::path default_table_folder();

// "3x4-single-blank-r3c4-full.tlb": the shape with its short side first, and the goal's blank.
std::string table_file_name(const Puzzle& puzzle, Layout layout);

// "4x4-single-blank-r4c4-pattern-00ff.tlb": the same, and the pattern's cells as a number.
std::string pattern_file_name(const Puzzle& puzzle, CellSet pattern);

// The .tlb files in a folder, by name; none if it is no folder.
std::vector<std::filesystem::path> tables_in(const std::filesystem::path& folder);

// The puzzle's patterns that have a table in the folder, but are in no whole set there.
std::vector<CellSet> stray_patterns(const std::filesystem::path& folder, const Puzzle& puzzle);

// Throws InputError if the file is a pattern table.
void require_whole(const TableFile& file);

// "3x4, single rules, the goal's blank in row 3, column 4"
std::string describe(const Puzzle& puzzle);

// The goal as one word of a shell command: its name, or its board in quotes.
std::string as_argument(const Board& goal);

// The command that makes the table for this goal.
std::string generating_command(const Board& goal, Rules rules);

// One that any machine can run, and after which answers are fast. Empty if there is none.
std::string command_for_fast_answers(const Board& goal, Rules rules);

struct CatalogOptions {
  std::filesystem::path folder = default_table_folder();  // empty: only the built-in tables
  std::filesystem::path file{};                           // if given, the only table, or the folder
  std::size_t cache_bytes = default_cache_bytes;          // for each table
};

// Opens each table once. Safe to use from many threads.
class Catalog {
 public:
  explicit Catalog(CatalogOptions options = {});

  const std::filesystem::path& folder() const { return options_.folder; }

  // A file comes before a built-in table, and full before compact. Null if there is none. A damaged
  // file is never passed over: it throws TableError. Throws InputError if the one file that was
  // given is for another puzzle.
  std::shared_ptr<const Table> find(const Puzzle& puzzle) const;

  // Of the partitions whose tables are all in the folder, the one with the largest patterns. Null
  // if there is none.
  std::shared_ptr<const PatternSet> find_patterns(const Puzzle& puzzle) const;

 private:
  std::shared_ptr<const Table> open(const Puzzle& puzzle) const;

  CatalogOptions options_;
  std::shared_ptr<const Table> only_;
  mutable std::mutex mutex_;
  mutable std::map<Puzzle, std::shared_ptr<const Table>> opened_;
  mutable std::map<Puzzle, std::shared_ptr<const PatternSet>> opened_sets_;
};

}  // namespace tilebase
