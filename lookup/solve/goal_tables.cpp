#include "lookup/solve/goal_tables.hpp"

#include <utility>

#include "lookup/os/wait.hpp"
#include "lookup/solve/ida/heuristics.hpp"
#include "lookup/table/folder.hpp"
#include "lookup/table/missing.hpp"

namespace tilebase {

GoalTables::GoalTables(std::shared_ptr<TableFolders> folders, const Board& goal, Rules rules,
                       const MoveOrder& order, std::optional<Partition> chosen)
    : folders_(std::move(folders)),
      goal_(goal),
      puzzle_(puzzle_for(goal, rules)),
      order_(checked(order)),
      chosen_(std::move(chosen)) {
  refresh();
}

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
  if (chosen_) {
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
    if (!set) return {set, ida::conflict_heuristic(goal_, puzzle_.rules, order_), true};
    if (puzzle_.rules == Rules::multi)
      return {set, ida::stage_heuristic(set, goal_, order_), false};
    return {set, ida::pattern_heuristic(set, goal_, order_),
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
