#include "tilebase/lookup/table/catalog.hpp"

#include <cstdlib>
#include <utility>

#include "tilebase/lookup/puzzle/goal.hpp"
#include "tilebase/lookup/table/built_in.hpp"
#include "tilebase/lookup/text/board_writer.hpp"

namespace tilebase {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// The row and column, from 1, on the board with its short side first.
std::pair<std::string, std::string> blank_place(const Puzzle& puzzle) {
  int row = puzzle.shape.row_of(puzzle.goal_blank) + 1;
  int col = puzzle.shape.col_of(puzzle.goal_blank) + 1;
  if (puzzle.shape != puzzle.shape.wide()) std::swap(row, col);
  return {std::to_string(row), std::to_string(col)};
}

}  // namespace

fs::path default_table_folder() {
  if (fs::path folder = from_environment("TILEBASE_TABLES"); !folder.empty()) return folder;
  if (const fs::path data = from_environment("XDG_DATA_HOME"); !data.empty()) {
    return data / "tilebase";
  }
  const fs::path home = from_environment("HOME");
  return home.empty() ? home : home / ".local/share/tilebase";
}

std::string table_file_name(const Puzzle& puzzle, Layout layout) {
  const auto [row, col] = blank_place(puzzle);
  return to_string(puzzle.shape.wide()) + "-" + std::string(name_of(puzzle.rules)) + "-blank-r" +
         row + "c" + col + "-" + std::string(name_of(layout)) + ".tlb";
}

std::string describe(const Puzzle& puzzle) {
  const auto [row, col] = blank_place(puzzle);
  return to_string(puzzle.shape.wide()) + ", " + std::string(name_of(puzzle.rules)) +
         " rules, the goal's blank in row " + row + ", column " + col;
}

std::string generating_command(const Board& goal, Rules rules) {
  std::string command = "tilebase-gen " + to_string(goal.shape());
  if (puzzle_for(goal, rules) != puzzles_of(goal.shape(), rules).front()) {
    const std::optional<NamedGoal> name = recognise_goal(goal);
    command += " --goal " + (name ? std::string(name_of(*name)) : "'" + to_string(goal) + "'");
  }
  if (rules != Rules::single) command += " --rules " + std::string(name_of(rules));
  return command;
}

Catalog::Catalog(CatalogOptions options) : options_(std::move(options)) {
  if (options_.file.empty()) return;
  only_ = std::make_shared<const Table>(TableFile(options_.file), options_.cache_bytes);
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

std::shared_ptr<const Table> Catalog::open(const Puzzle& puzzle) const {
  for (const Layout layout : {Layout::full, Layout::compact}) {
    const fs::path path = options_.folder / table_file_name(puzzle, layout);
    std::error_code absent;
    if (options_.folder.empty() || !fs::exists(fs::symlink_status(path, absent))) continue;
    TableFile file(path);
    if (file.header().puzzle != puzzle) {
      throw TableError(file.name() + " is misnamed: it is for " + describe(file.header().puzzle) +
                       "; remove it, or make it again with tilebase-gen");
    }
    return std::make_shared<const Table>(std::move(file), options_.cache_bytes);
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
