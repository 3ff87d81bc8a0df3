#include "lookup/solve/goal_tables.hpp"

#include <algorithm>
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
  estimates_.add([&] { return estimates_from(set ? PatternSets{set} : PatternSets{}); });
}

GoalTables::Estimates GoalTables::estimates_from(const PatternSets& sets) const {
  if (sets.empty()) {
    return {sets,
            ida::conflict_heuristic(cropped_goal_, puzzle_.rules, order_),
            {std::string(name_of(Heuristic::linear_conflict))},
            true};
  }
  if (puzzle_.rules == Rules::multi)
    return {sets, ida::stage_heuristic(sets.front(), cropped_goal_, order_), {"stages"}};
  std::vector<std::string> names;
  for (const auto& set : sets) names.push_back("patterns " + to_string(partition_of(*set), goal_));
  return {sets, ida::pattern_heuristic(sets, cropped_goal_, order_), std::move(names),
          !is_best_with_patterns(goal_, puzzle_.rules) ||
              is_stronger(puzzle_, default_partition(puzzle_), partition_of(*sets.front()))};
}

std::string GoalTables::Estimates::name_of(const ida::Views& views) const {
  if (views.empty()) return names.front();
  std::string name;
  for (const int view : views) {
    name += (name.empty() ? "" : " and ") + names[view / 2] + (view % 2 == 1 ? " mirrored" : "");
  }
  return name;
}

bool GoalTables::can_extend(const Estimates& usual) const {
  if (chosen_ || usual.sets.empty() || extra_partitions(puzzle_).empty()) return false;
  return is_default(puzzle_, partition_of(*usual.sets.front()));
}

const GoalTables::Estimates& GoalTables::with_extra_patterns() {
  const Estimates& usual = estimates();
  if (!can_extend(usual)) return usual;
  const Estimates* known = extra_estimates_.newest();
  if (known == nullptr || known->sets.front() != usual.sets.front() ||
      std::ranges::any_of(known->sets, [](const auto& set) { return has_changed(*set); })) {
    known = &usual;
  }
  if (known->sets.size() > extra_partitions(puzzle_).size()) return *known;
  PatternSets sets = folders_->find_extra_patterns(puzzle_, *usual.sets.front());
  sets.insert(sets.begin(), usual.sets.front());
  if (sets.size() <= known->sets.size()) return *known;
  return extra_estimates_.add([&] { return estimates_from(sets); });
}

bool GoalTables::lacks_extra_patterns() {
  return can_extend(estimates()) &&
         with_extra_patterns().sets.size() <= extra_partitions(puzzle_).size();
}

void GoalTables::refresh_if_stale() {
  constexpr double seconds_fresh = 0.1;  // a look costs as much as the search of an easy board
  const PatternSet* mapped = descent() == nullptr ? patterns() : nullptr;
  if (seconds_now() > refreshed_at_ + seconds_fresh || (mapped != nullptr && has_changed(*mapped)))
    refresh();
}

}  // namespace tilebase
