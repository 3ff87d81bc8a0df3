// Where tables live, what they are called, and which one answers for a puzzle.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "tilebase/lookup/table/table.hpp"

namespace tilebase {

// $TILEBASE_TABLES, else $XDG_DATA_HOME/tilebase, else ~/.local/share/tilebase; else empty.
std::filesystem::path default_table_folder();

// "3x4-single-blank-r3c4-full.tlb": the shape with its short side first, and the goal's blank.
std::string table_file_name(const Puzzle& puzzle, Layout layout);

// "3x4, single rules, the goal's blank in row 3, column 4"
std::string describe(const Puzzle& puzzle);

// The command that makes the table for this goal.
std::string generating_command(const Board& goal, Rules rules);

struct CatalogOptions {
  std::filesystem::path folder = default_table_folder();  // empty: only the built-in tables
  std::filesystem::path file{};                           // if given, the only table
  std::size_t cache_bytes = default_cache_bytes;          // for each table
};

// Opens each table once. Safe to use from many threads.
class Catalog {
 public:
  explicit Catalog(CatalogOptions options = {});

  // A file comes before a built-in table, and full before compact. Null if there is none. A damaged
  // file is never passed over: it throws TableError. Throws InputError if the one file that was
  // given is for another puzzle.
  std::shared_ptr<const Table> find(const Puzzle& puzzle) const;

 private:
  std::shared_ptr<const Table> open(const Puzzle& puzzle) const;

  CatalogOptions options_;
  std::shared_ptr<const Table> only_;
  mutable std::mutex mutex_;
  mutable std::map<Puzzle, std::shared_ptr<const Table>> opened_;
};

}  // namespace tilebase
