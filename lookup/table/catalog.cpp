#include "tilebase/lookup/catalog.hpp"

#include <cstdlib>
#include <map>
#include <mutex>
#include <utility>

#include "lookup/notation/puzzle_words.hpp"
#include "lookup/puzzle/class_rank.hpp"
#include "lookup/puzzle/stage.hpp"
#include "lookup/table/built_in.hpp"
#include "lookup/table/demand.hpp"
#include "lookup/table/folder.hpp"
#include "lookup/table/missing.hpp"
#include "lookup/table/pattern_table.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// A broken link is, so that it is reported.
bool is_there(const fs::path& path) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
}

TableFile open_named(const fs::path& path, const Puzzle& puzzle, CellSet pattern) {
  TableFile file(path);
  if (file.header().puzzle == puzzle && file.header().pattern == pattern) return file;
  throw TableError({file.name() + " is misnamed: it is " +
                        (file.header().puzzle == puzzle ? "another kind of table"
                                                        : "for " + describe(file.header().puzzle)),
                    "remove it, or generate it again",
                    {},
                    Code::damaged_table});
}

std::shared_ptr<const Table> open_table(const Puzzle& puzzle, const CatalogOptions& options) {
  if (!Extent(puzzle).is_ranked()) return nullptr;
  for (const Encoding encoding : {Encoding::full, Encoding::compact}) {
    const fs::path path = options.folder / table_file_name(puzzle, encoding);
    if (options.folder.empty() || !is_there(path)) continue;
    return std::make_shared<const Table>(open_named(path, puzzle, 0), options.cache_bytes);
  }
  std::optional<TableFile> file = built_in_table(puzzle);
  return file ? std::make_shared<const Table>(std::move(*file), options.cache_bytes) : nullptr;
}

// These two are empty unless the folder has a whole set.
PatternSet open_patterns(const Puzzle& puzzle, const fs::path& folder) {
  std::array<std::shared_ptr<const PatternRanking>, max_pattern_tiles + 1> rankings;
  PatternSet set;
  for (const CellSet pattern : best_partition(folder, puzzle)) {
    auto& ranking = rankings[count_of(pattern)];
    if (!ranking) ranking = std::make_shared<const PatternRanking>(puzzle.shape, count_of(pattern));
    set.push_back(std::make_unique<const PatternTable>(
        open_named(folder / pattern_file_name(puzzle, pattern), puzzle, pattern), ranking));
  }
  return set;
}

PatternSet open_stages(const Puzzle& puzzle, const fs::path& folder) {
  PatternSet set;
  for (const Board& goal : stages_of(puzzle)) {
    const Puzzle stage = puzzle_for(goal, puzzle.rules);
    const fs::path path = folder / table_file_name(stage, Encoding::compact);
    if (!is_there(path)) return {};
    set.push_back(std::make_unique<const PatternTable>(open_named(path, stage, 0)));
  }
  return set;
}

}  // namespace

fs::path default_table_folder() {
  if (fs::path folder = from_environment("TILEBASE_TABLES"); !folder.empty()) return folder;
  if (const fs::path data = from_environment("XDG_DATA_HOME"); data.is_absolute()) {
    return data / "tilebase";
  }
  const fs::path home = from_environment("HOME");
  return home.empty() ? home : home / ".local/share/tilebase";
}

struct Catalog::Opened {
  std::mutex mutex;
  std::map<Puzzle, std::shared_ptr<const Table>> tables;
  std::map<Puzzle, std::shared_ptr<const PatternSet>> sets;
  std::map<Puzzle, std::shared_ptr<Demand>> demands;
};

Catalog::Catalog(CatalogOptions options)
    : options_(std::move(options)), opened_(std::make_shared<Opened>()) {
  if (!options_.file.empty() || options_.folder.empty() ||
      from_environment("TILEBASE_GENERATE") == "0") {
    options_.provider = nullptr;
  }
  if (options_.file.empty()) return;
  if (std::error_code absent; fs::is_directory(options_.file, absent)) {
    options_.folder = options_.file;
    return;
  }
  only_ = std::make_shared<const Table>(TableFile(options_.file), options_.cache_bytes);
  require_whole(only_->file());
}

std::shared_ptr<const Table> Catalog::find(const Puzzle& puzzle) const {
  if (only_) {
    if (only_->header().puzzle == puzzle) return only_;
    throw InputError({only_->file().name() + " is for " + describe(only_->header().puzzle) +
                          ", but this needs " + describe(puzzle),
                      "check the goal and the rules", leave_out(Setting::table)});
  }
  const std::lock_guard lock(opened_->mutex);
  if (const auto known = opened_->tables.find(puzzle); known != opened_->tables.end())
    return known->second;
  std::shared_ptr<const Table> table = open_table(puzzle, options_);
  if (table) opened_->tables.emplace(puzzle, table);
  return table;
}

std::shared_ptr<const PatternSet> Catalog::find_patterns(const Puzzle& puzzle) const {
  if (only_ || options_.folder.empty()) return nullptr;
  const std::lock_guard lock(opened_->mutex);
  if (const auto known = opened_->sets.find(puzzle); known != opened_->sets.end())
    return known->second;
  PatternSet set = can_have_patterns(puzzle) ? open_patterns(puzzle, options_.folder)
                                             : open_stages(puzzle, options_.folder);
  if (set.empty()) return nullptr;
  return opened_->sets[puzzle] = std::make_shared<const PatternSet>(std::move(set));
}

std::shared_ptr<Demand> Catalog::demand_for(const Board& goal, Rules rules) const {
  const Puzzle puzzle = puzzle_for(goal, rules);
  if (!options_.provider || puzzle.shape.cells() > max_class_cells) return nullptr;
  const std::lock_guard lock(opened_->mutex);
  std::shared_ptr<Demand>& demand = opened_->demands[puzzle];
  if (!demand) demand = std::make_shared<Demand>(cost_of_tables(goal, rules), options_.provider);
  return demand;
}

}  // namespace tilebase
