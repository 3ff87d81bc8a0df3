// What is behind a Catalog: the folders, and the best tables that have been found in them.
#pragma once

#include <array>
#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lookup/os/lock_free.hpp"
#include "lookup/table/pattern_table.hpp"
#include "tilebase/lookup/catalog.hpp"

namespace tilebase {

// What the schedule remembers of a puzzle that lacks its tables, from one search to the next.
struct MakingRecord {
  enum class State : std::uint8_t {
    unplanned,
    planned,
    blocked,  // by the folder, which the user has been told
    given_up,
  };

  std::atomic<State> state = State::unplanned;
  std::atomic<double> core_seconds = 0;  // that making them would take, once it is planned
  std::atomic<double> seconds_searched = 0;
  std::atomic<bool> has_tried_extra_patterns = false;
};

// Safe to use from many threads.
class TableFolders {
 public:
  // Throws if the options name one file, and it is no whole table.
  explicit TableFolders(CatalogOptions options);

  // The provider is null if no tables are to be made.
  const CatalogOptions& options() const { return options_; }

  // Both look again at each call, and give what they gave before unless there is now a better.
  std::shared_ptr<const Table> find_table(const Puzzle& puzzle);
  std::shared_ptr<const PatternSet> find_patterns(const Puzzle& puzzle);

  // Of just that partition, or of the puzzle's stages if it is empty. Null unless all are there.
  std::shared_ptr<const PatternSet> find_patterns(const Puzzle& puzzle, const Partition& partition);

  // Those of the extra_partitions that are there, with the tables of the usual set where they
  // agree.
  PatternSets find_extra_patterns(const Puzzle& puzzle, const PatternSet& usual);

  // Why the usual tables for this goal cannot be put in the catalog's own folder; nothing if they
  // can.
  std::optional<std::string> obstacle_to_making(const Board& goal, Rules rules) const;

  MakingRecord& making_record(const Puzzle& puzzle) { return entry_for(puzzle).making; }

  // Only the first with each cause is passed on.
  void warn(const Message& warning);

 private:
  struct Entry {
    Puzzle puzzle;
    GrowingList<std::shared_ptr<const Table>> tables{};
    GrowingList<std::shared_ptr<const PatternSet>> sets{};
    MakingRecord making{};
  };

  Entry& entry_for(const Puzzle& puzzle);

  // In the first folder where this user can open it.
  std::optional<std::filesystem::path> locate(const std::string& name);

  // Throws TableError unless it is of that puzzle and pattern.
  std::optional<TableFile> open_table(const std::string& name, const Puzzle& puzzle,
                                      CellSet pattern);

  Partition best_partition_of(const Puzzle& puzzle);

  // These two are empty unless the whole set is there. What is `opened` already is shared.
  PatternSet open_patterns(const Puzzle& puzzle, const Partition& partition,
                           PatternSet opened = {});
  PatternSet open_stages(const Puzzle& puzzle);

  CatalogOptions options_;
  std::vector<std::filesystem::path> folders_;  // its own first
  std::shared_ptr<const Table> only_;
  std::array<GrowingList<Entry>, 64> entries_;                       // by a hash of the puzzle
  GrowingList<std::pair<std::string, std::atomic<bool>>> warnings_;  // a cause, and if it was told
};

// Empty for the tables of stages.
Partition partition_of(const PatternSet& set);

}  // namespace tilebase
