#include "lookup/table/table_folders.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "lookup/notation/puzzle_words.hpp"
#include "lookup/puzzle/class_rank.hpp"
#include "lookup/puzzle/stage.hpp"
#include "lookup/table/built_in.hpp"
#include "lookup/table/folder.hpp"
#include "lookup/table/missing.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// As the XDG Base Directory Specification has it, a relative path counts for nothing.
void add_shared_folders(std::vector<fs::path>& folders) {
  std::string list = from_environment("XDG_DATA_DIRS");
  if (list.empty()) list = "/usr/local/share:/usr/share";
  for (std::size_t begin = 0, end = 0; begin < list.size(); begin = end + 1) {
    end = std::min(list.find(':', begin), list.size());
    const fs::path data = list.substr(begin, end - begin);
    if (data.is_absolute()) folders.push_back(data / "tilebase");
  }
}

// A broken link is, so that it is reported.
bool is_there(const fs::path& path) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
}

std::string last_error() { return std::generic_category().message(errno); }

// O_NONBLOCK, because opening a named pipe would otherwise wait for a writer.
std::optional<std::string> why_unreadable(const fs::path& path) {
  if (Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK))) return std::nullopt;
  const std::string error = last_error();
  return "cannot read " + path.string() + ": " + error;
}

template <class Item>
std::shared_ptr<const Item> newest_of(const GrowingList<std::shared_ptr<const Item>>& list) {
  const std::shared_ptr<const Item>* newest = list.newest();
  return newest != nullptr ? *newest : nullptr;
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

Catalog::Catalog(CatalogOptions options)
    : folders_(std::make_shared<TableFolders>(std::move(options))) {}

const std::filesystem::path& Catalog::folder() const { return folders_->options().folder; }

std::shared_ptr<const Table> Catalog::find(const Puzzle& puzzle) const {
  return folders_->find_table(puzzle);
}

TableFolders::TableFolders(CatalogOptions options) : options_(std::move(options)) {
  // A user with no home has no folder either, but has not asked to do without tables.
  const bool wants_no_folder = options_.folder.empty() && !default_table_folder().empty();
  if (!options_.file.empty() || wants_no_folder || from_environment("TILEBASE_GENERATE") == "0") {
    options_.provider = nullptr;
  }
  if (options_.file.empty()) {
    if (!options_.folder.empty()) folders_.push_back(options_.folder);
    if (!wants_no_folder) add_shared_folders(folders_);
  } else if (std::error_code absent; fs::is_directory(options_.file, absent)) {
    folders_.push_back(options_.folder = options_.file);
  } else {
    only_ = std::make_shared<const Table>(TableFile(options_.file), options_.cache_bytes);
    require_whole(only_->file());
  }
}

TableFolders::Entry& TableFolders::entry_for(const Puzzle& puzzle) {
  std::uint32_t hash = puzzle.shape.cells() + puzzle.goal_blank;
  for (const Tile tile : puzzle.classes) hash = hash * 31 + tile;
  return entries_[(hash * 0x9e3779b1 >> 16) % entries_.size()].find_or_add(
      [&](const Entry& entry) { return entry.puzzle == puzzle; }, [&] { return Entry{puzzle}; });
}

void TableFolders::warn(const Message& warning) {
  using Told = std::pair<std::string, std::atomic<bool>>;
  Told& told = warnings_.find_or_add([&](const Told& old) { return old.first == warning.cause; },
                                     [&] { return Told(warning.cause, false); });
  if (!told.second.exchange(true) && options_.on_warning) options_.on_warning(warning);
}

std::optional<fs::path> TableFolders::locate(const std::string& name) {
  for (const fs::path& folder : folders_) {
    fs::path path = folder / name;
    if (!is_there(path)) continue;
    const std::optional<std::string> fault = why_unreadable(path);
    if (!fault) return path;
    warn({*fault + ", so it is not used",
          "have its owner make it readable, or remove it",
          {},
          Code::failed_io});
  }
  return std::nullopt;
}

std::optional<TableFile> TableFolders::open_table(const std::string& name, const Puzzle& puzzle,
                                                  CellSet pattern) {
  const std::optional<fs::path> path = locate(name);
  if (!path) return std::nullopt;
  TableFile file(*path);
  const Header& header = file.header();
  if (header.puzzle == puzzle && header.pattern == pattern) return file;
  const std::string kind =
      header.puzzle == puzzle ? "another kind of table" : "for " + describe(header.puzzle);
  throw TableError(
      {file.name() + " is misnamed: it is " + kind, "move or delete it", {}, Code::damaged_table});
}

std::shared_ptr<const Table> TableFolders::find_table(const Puzzle& puzzle) {
  if (only_) {
    if (only_->header().puzzle == puzzle) return only_;
    throw InputError({only_->file().name() + " is for " + describe(only_->header().puzzle) +
                          ", but this needs " + describe(puzzle),
                      "check the goal and the rules", leave_out(Setting::table)});
  }
  if (!Extent(puzzle).is_ranked()) return nullptr;
  Entry& entry = entry_for(puzzle);
  std::shared_ptr<const Table> known = newest_of(entry.tables);
  const std::optional<TableFile> built_in = known ? std::nullopt : built_in_table(puzzle);
  for (const Encoding encoding : {Encoding::full, Encoding::compact}) {
    if (known && known->header().encoding == encoding) break;
    std::optional<TableFile> file = open_table(table_file_name(puzzle, encoding), puzzle, 0);
    if (!file && built_in && built_in->header().encoding == encoding) file = built_in;
    if (!file) continue;
    return entry.tables.find_or_add(
        [&](const auto& table) { return table->header().encoding == file->header().encoding; },
        [&] { return std::make_shared<const Table>(*file, options_.cache_bytes); });
  }
  return known;
}

Partition TableFolders::best_partition_of(const Puzzle& puzzle) {
  std::vector<CellSet> patterns;
  for (const fs::path& folder : folders_) {
    for (const CellSet pattern : patterns_in(folder, puzzle)) {
      if (std::ranges::count(patterns, pattern) == 0 && locate(pattern_file_name(puzzle, pattern)))
        patterns.push_back(pattern);
    }
  }
  return best_partition(puzzle, patterns);
}

PatternSet TableFolders::open_patterns(const Puzzle& puzzle, const Partition& partition,
                                       PatternSet opened) {
  PatternSet set;
  for (const CellSet pattern : partition) {
    std::shared_ptr<const PatternRanking> ranking;
    std::shared_ptr<const PatternTable> table;
    for (const auto& other : opened) {
      if (count_of(other->pattern()) == count_of(pattern)) ranking = other->shared_ranking();
      if (other->pattern() == pattern) table = other;
    }
    if (!table) {
      std::optional<TableFile> file =
          open_table(pattern_file_name(puzzle, pattern), puzzle, pattern);
      if (!file) return {};
      if (!ranking)
        ranking = std::make_shared<const PatternRanking>(puzzle.shape, count_of(pattern));
      table = opened.emplace_back(std::make_shared<const PatternTable>(std::move(*file), ranking));
    }
    set.push_back(table);
  }
  return set;
}

PatternSets TableFolders::find_extra_patterns(const Puzzle& puzzle, const PatternSet& usual) {
  PatternSets sets;
  PatternSet opened = usual;
  for (const Partition& partition : extra_partitions(puzzle)) {
    PatternSet set = open_patterns(puzzle, partition, opened);
    opened.insert(opened.end(), set.begin(), set.end());
    if (!set.empty()) sets.push_back(std::make_shared<const PatternSet>(std::move(set)));
  }
  return sets;
}

PatternSet TableFolders::open_stages(const Puzzle& puzzle) {
  PatternSet set;
  for (const Board& goal : stages_of(puzzle)) {
    const Puzzle stage = puzzle_for(goal, puzzle.rules);
    std::optional<TableFile> file = open_table(table_file_name(stage, Encoding::compact), stage, 0);
    if (!file) return {};
    set.push_back(std::make_shared<const PatternTable>(std::move(*file)));
  }
  return set;
}

std::shared_ptr<const PatternSet> TableFolders::find_patterns(const Puzzle& puzzle) {
  const bool has_partitions = can_have_patterns(puzzle);
  if (!has_partitions && stages_of(puzzle).empty()) return nullptr;
  Entry& entry = entry_for(puzzle);
  std::shared_ptr<const PatternSet> known = newest_of(entry.sets);
  if (known && has_changed(*known)) known = nullptr;
  const Partition best = has_partitions ? best_partition_of(puzzle) : Partition{};
  if (known && (!has_partitions || !is_stronger(puzzle, best, partition_of(*known)))) return known;
  PatternSet set = has_partitions ? open_patterns(puzzle, best) : open_stages(puzzle);
  if (set.empty()) return known;
  return entry.sets.add([&] { return std::make_shared<const PatternSet>(std::move(set)); });
}

std::shared_ptr<const PatternSet> TableFolders::find_patterns(const Puzzle& puzzle,
                                                              const Partition& partition) {
  PatternSet set = partition.empty() ? open_stages(puzzle) : open_patterns(puzzle, partition);
  return set.empty() ? nullptr : std::make_shared<const PatternSet>(std::move(set));
}

std::optional<std::string> TableFolders::obstacle_to_making(const Board& goal, Rules rules) const {
  if (options_.folder.empty()) {
    return std::string("there is no folder to keep tables in") +
           (default_table_folder().empty() ? ", as HOME is not set" : "");
  }
  std::error_code absent;
  fs::path place = fs::absolute(options_.folder, absent);  // then the nearest that exists
  while (!fs::exists(place, absent) && place.has_relative_path()) place = place.parent_path();
  const std::string refusal = "cannot write in " + options_.folder.string() + ": ";
  if (!fs::is_directory(place, absent)) return refusal + place.string() + " is not a folder";
  if (access(place.c_str(), W_OK | X_OK) != 0) return refusal + last_error();
  // Replacing another user's private table could shut its owner out.
  for (const std::string& name : usual_file_names(goal, rules)) {
    if (!is_there(options_.folder / name)) continue;
    if (std::optional<std::string> fault = why_unreadable(options_.folder / name)) return fault;
  }
  return std::nullopt;
}

Partition partition_of(const PatternSet& set) {
  Partition partition;
  for (const auto& table : set) {
    if (table->pattern() != 0) partition.push_back(table->pattern());
  }
  return partition;
}

}  // namespace tilebase
