// Where tables live, and which one answers for a puzzle.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "tilebase/lookup/deadline.hpp"
#include "tilebase/lookup/table.hpp"

namespace tilebase {

// $TILEBASE_TABLES, else $XDG_DATA_HOME/tilebase if that is absolute, else
// ~/.local/share/tilebase; else empty.
std::filesystem::path default_table_folder();

class Demand;
class PatternTable;

// The tables of one partition. Their distances add up to a lower bound.
using PatternSet = std::vector<std::unique_ptr<const PatternTable>>;

struct TableRequest {
  Board goal;
  Rules rules = Rules::single;
  std::filesystem::path folder;
  int threads = 0;  // 0: one for each core
  Deadline deadline{};
};

// Puts tables for the goal in the folder, or gives up by the deadline. It is called on a searching
// thread, once searches have taken as long as that would, and by one process at a time. If it
// makes none or throws an Error, the searches go on without them.
using TableProvider = std::function<void(const TableRequest&)>;

struct CatalogOptions {
  std::filesystem::path folder = default_table_folder();  // empty: only the built-in tables
  std::filesystem::path file{};                           // if given, the only table, or the folder
  std::size_t cache_bytes = default_cache_bytes;          // for each table
  TableProvider provider{};  // not used with a `file`, or if $TILEBASE_GENERATE is 0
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
  friend class Solver;
  struct Opened;

  // Null if it makes no tables.
  std::shared_ptr<Demand> demand_for(const Board& goal, Rules rules) const;

  CatalogOptions options_;
  std::shared_ptr<const Table> only_;
  std::shared_ptr<Opened> opened_;  // copies share it
};

}  // namespace tilebase
