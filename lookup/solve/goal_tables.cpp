#include "lookup/solve/goal_tables.hpp"

#include <utility>

#include "lookup/notation/partition.hpp"
#include "lookup/os/wait.hpp"
#include "lookup/solve/ida/heuristics.hpp"
#include "lookup/table/folder.hpp"
#include "lookup/table/missing.hpp"

namespace tilebase {
namespace {

// No real pattern is empty.
Partition no_tables() { return {0}; }

}  // namespace

GoalTables::GoalTables(std::shared_ptr<TableFolders> folders, const Board& goal, Rules rules,
                       const MoveOrder& order, std::optional<Partition> chosen)
    : folders_(std::move(folders)),
      goal_(goal),
      puzzle_(puzzle_for(goal, rules)),
      order_(checked(order)),
      cropped_goal_(goal),
      chosen_(std::move(chosen)) {
  if (goal.has_walls()) crop_.emplace(MovablePart(goal, rules), Reduction(goal, rules));
  cropped_goal_ = cropped(goal);
  refresh();
}

Board GoalTables::cropped(const Board& board) const {
  if (!crop_) return board;
  const auto& [part, reduction] = *crop_;
  const Shape shape = part.goal.shape();
  std::vector<Tile> tiles;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const int own = part.corner + board.shape().cell_at(shape.row_of(cell), shape.col_of(cell));
    tiles.push_back(is_wall(part.goal[cell]) ? wall_tile
                                             : reduction.stored_tile(board.written(own)));
  }
  return Board::with_alike(shape, std::move(tiles));
}

GoalTables& GoalTables::without_tables() { return *choosing(no_tables()); }

const std::shared_ptr<GoalTables>& GoalTables::choosing(const Partition& partition) {
  return choices_.find_or_add([&](const auto& known) { return known->chosen_ == partition; },
                              [&] {
                                return std::make_shared<GoalTables>(folders_, goal_, puzzle_.rules,
                                                                    order_, partition);
                              });
}

bool GoalTables::lacks_usual_tables() const {
  return !chosen_ && descent() == nullptr && estimates_.newest()->is_weak;
}

void GoalTables::refresh() {
  if (chosen_ == no_tables()) {
    take_up(nullptr);
  } else if (chosen_) {
    if (patterns() == nullptr || has_changed(*patterns()))
      take_up(folders_->find_patterns(puzzle_, *chosen_));
  } else if (const std::shared_ptr<const Table> table = folders_->find_table(puzzle_)) {
    descents_.find_or_add([&](const Descent& known) { return &known.table() == table.get(); },
                          [&] { return Descent(table, goal_, order_); });
  } else {
    take_up(folders_->find_patterns(puzzle_));
  }
  refreshed_at_ = seconds_now();
}

void GoalTables::take_up(const std::shared_ptr<const PatternSet>& set) {
  if (estimates_.newest() != nullptr && set.get() == patterns()) return;
  estimates_.add([&]() -> Estimates {
    if (!set) {
      return {set, ida::conflict_heuristic(cropped_goal_, puzzle_.rules, order_),
              std::string(name_of(Heuristic::linear_conflict)), true};
    }
    if (puzzle_.rules == Rules::multi)
      return {set, ida::stage_heuristic(set, cropped_goal_, order_), "stages", false};
    return {set, ida::pattern_heuristic(set, cropped_goal_, order_),
            "patterns " + to_string(partition_of(*set), goal_),
            !is_best_with_patterns(goal_, puzzle_.rules) ||
                is_stronger(puzzle_, default_partition(puzzle_), partition_of(*set))};
  });
}

void GoalTables::refresh_if_stale() {
  constexpr double seconds_fresh = 0.1;  // a look costs as much as the search of an easy board
  const PatternSet* mapped = descent() == nullptr ? patterns() : nullptr;
  if (seconds_now() > refreshed_at_ + seconds_fresh || (mapped != nullptr && has_changed(*mapped)))
    refresh();
}

}  // namespace tilebase
