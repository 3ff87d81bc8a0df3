#include "tilebase/lookup/table/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "tilebase/lookup/puzzle/goal.hpp"
#include "tilebase/lookup/table/built_in.hpp"
#include "tilebase/lookup/notation/board_writer.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// The row and column, from 1, on the board with its short side first.
std::pair<std::string, std::string> blank_place(const Puzzle& puzzle) {
  const Board goal = shown_goal(puzzle);
  return {std::to_string(goal.shape().row_of(goal.blank()) + 1),
          std::to_string(goal.shape().col_of(goal.blank()) + 1)};
}

std::string name_stem(const Puzzle& puzzle) {
  const auto [row, col] = blank_place(puzzle);
  return fmt::format("{}-{}-blank-r{}c{}-", to_string(puzzle.shape.wide()), name_of(puzzle.rules),
                     row, col);
}

TableFile open_named(const fs::path& path, const Puzzle& puzzle, CellSet pattern) {
  TableFile file(path);
  if (file.header().puzzle == puzzle && file.header().pattern == pattern) return file;
  throw TableError(file.name() + " is misnamed: it is " +
                   (file.header().puzzle == puzzle ? "another kind of table"
                                                   : "for " + describe(file.header().puzzle)) +
                   "; remove it, or make it again with tilebase-gen");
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

// The pairs of tiles that share a pattern: their conflicts are what the bound can see.
int strength_of(const Partition& partition) {
  int pairs = 0;
  for (const CellSet pattern : partition) pairs += count_of(pattern) * (count_of(pattern) - 1) / 2;
  return pairs;
}

void cover(CellSet left, const std::vector<CellSet>& patterns, Partition& chosen, Partition& best) {
  if (left == 0 && strength_of(chosen) > strength_of(best)) best = chosen;
  if (left == 0 || chosen.size() == max_patterns) return;
  for (const CellSet pattern : patterns) {
    if ((pattern & ~left) != 0 || !has_cell(pattern, std::countr_zero(left))) continue;
    chosen.push_back(pattern);
    cover(left ^ pattern, patterns, chosen, best);
    chosen.pop_back();
  }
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

std::string table_file_name(const Puzzle& puzzle, Layout layout) {
  return name_stem(puzzle) + std::string(name_of(layout)) + ".tlb";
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

std::vector<CellSet> stray_patterns(const fs::path& folder, const Puzzle& puzzle) {
  const std::vector<CellSet> patterns = patterns_in(folder, puzzle);
  std::vector<CellSet> strays;
  for (const CellSet pattern : patterns) {
    Partition chosen{pattern};
    Partition best;
    cover(tile_cells(puzzle) ^ pattern, patterns, chosen, best);
    if (best.empty()) strays.push_back(pattern);
  }
  return strays;
}

void require_whole(const TableFile& file) {
  if (file.header().pattern == 0) return;
  throw InputError(file.name() +
                   " is one of a set of pattern tables, which only guide a search; give their "
                   "folder to tilebase-lookup with --tables");
}

std::string describe(const Puzzle& puzzle) {
  const auto [row, col] = blank_place(puzzle);
  return to_string(puzzle.shape.wide()) + ", " + std::string(name_of(puzzle.rules)) +
         " rules, the goal's blank in row " + row + ", column " + col;
}

std::string as_argument(const Board& goal) {
  const std::optional<NamedGoal> name = recognise_goal(goal);
  return name ? std::string(name_of(*name)) : "'" + to_string(goal) + "'";
}

std::string generating_command(const Board& goal, Rules rules) {
  std::string command = "tilebase-gen " + to_string(goal.shape());
  if (puzzle_for(goal, rules) != puzzles_of(goal.shape(), rules).front()) {
    command += " --goal " + as_argument(goal);
  }
  if (rules != Rules::single) command += " --rules " + std::string(name_of(rules));
  return command;
}

std::string command_for_fast_answers(const Board& goal, Rules rules) {
  constexpr int max_cells_on_any_machine = 12;  // the next size takes 12 GB of memory
  const int cells = goal.shape().cells();
  if (cells <= max_cells_on_any_machine) return generating_command(goal, rules);
  if (!can_have_patterns(goal.shape(), rules)) return "";
  return generating_command(goal, rules) + (cells <= max_table_cells ? " --patterns" : "");
}

Catalog::Catalog(CatalogOptions options) : options_(std::move(options)) {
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
    throw InputError(only_->file().name() + " is for " + describe(only_->header().puzzle) +
                     ", but this needs " + describe(puzzle) +
                     "; check --goal and --rules, or leave out --table");
  }
  const std::lock_guard lock(mutex_);
  if (const auto known = opened_.find(puzzle); known != opened_.end()) return known->second;
  std::shared_ptr<const Table> table = open(puzzle);
  if (table) opened_.emplace(puzzle, table);
  return table;
}

std::shared_ptr<const PatternSet> Catalog::find_patterns(const Puzzle& puzzle) const {
  if (only_ || !can_have_patterns(puzzle.shape, puzzle.rules)) return nullptr;
  const std::lock_guard lock(mutex_);
  if (const auto known = opened_sets_.find(puzzle); known != opened_sets_.end())
    return known->second;
  Partition chosen;
  Partition best;
  cover(tile_cells(puzzle), patterns_in(options_.folder, puzzle), chosen, best);
  if (best.empty()) return nullptr;
  std::array<std::shared_ptr<const PatternRanking>, max_pattern_tiles + 1> rankings;
  auto set = std::make_shared<PatternSet>();
  for (const CellSet pattern : best) {
    auto& ranking = rankings[count_of(pattern)];
    if (!ranking) ranking = std::make_shared<const PatternRanking>(puzzle.shape, count_of(pattern));
    set->push_back(std::make_unique<const PatternTable>(
        open_named(options_.folder / pattern_file_name(puzzle, pattern), puzzle, pattern),
        ranking));
  }
  return opened_sets_[puzzle] = set;
}

std::shared_ptr<const Table> Catalog::open(const Puzzle& puzzle) const {
  for (const Layout layout : {Layout::full, Layout::compact}) {
    const fs::path path = options_.folder / table_file_name(puzzle, layout);
    std::error_code absent;
    if (options_.folder.empty() || !fs::exists(fs::symlink_status(path, absent))) continue;
    return std::make_shared<const Table>(open_named(path, puzzle, 0), options_.cache_bytes);
  }
  for (const Layout layout : {Layout::full, Layout::compact}) {
    const std::string name = table_file_name(puzzle, layout);
    for (const BuiltInTable& table : built_in_tables()) {
      if (table.file_name != name) continue;
      return std::make_shared<const Table>(TableFile(table.bytes, "built-in " + name),
                                           options_.cache_bytes);
    }
  }
  return nullptr;
}

}  // namespace tilebase
