// What there is to answer with, for one goal, one set of rules and one order of moves.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lookup/puzzle/symmetry.hpp"
#include "lookup/solve/descent.hpp"
#include "lookup/solve/ida/round.hpp"
#include "lookup/table/table_folders.hpp"

namespace tilebase {

// It takes up better tables as they appear, and keeps the old for the searches that are using them.
// Safe to use from many threads.
class GoalTables {
 public:
  struct Estimates {
    PatternSets sets;                                 // perhaps none
    std::unique_ptr<const ida::Heuristic> heuristic;  // of cropped boards
    std::vector<std::string> names;                   // of each set, or else of the heuristic
    bool is_weak = false;                             // the usual tables would do better

    std::string name_of(const ida::Views& views) const;
  };

  // With a chosen partition, it uses that set or nothing. An empty one stands for the stages.
  GoalTables(std::shared_ptr<TableFolders> folders, const Board& goal, Rules rules,
             const MoveOrder& order, std::optional<Partition> chosen = std::nullopt);

  // The same goal with a chosen partition, or with no table at all. Asking again is cheap.
  GoalTables& without_tables();
  const std::shared_ptr<GoalTables>& choosing(const Partition& partition);

  const std::shared_ptr<TableFolders>& folders() const { return folders_; }
  const Board& goal() const { return goal_; }
  const Puzzle& puzzle() const { return puzzle_; }

  // Searches work on the part of the board that can move, with its tiles numbered afresh. Moves
  // there are the user's moves. The board must be able to reach the goal.
  Board cropped(const Board& board) const;
  const Board& cropped_goal() const { return cropped_goal_; }

  // Null if there is no whole table.
  const Descent* descent() const { return descents_.newest(); }

  // The rest are for when there is none.
  const Estimates& estimates() const { return *estimates_.newest(); }
  const ida::Heuristic& heuristic() const { return *estimates().heuristic; }

  // The same, with whatever extra partitions there are now beside the usual one.
  const Estimates& with_extra_patterns();
  bool lacks_extra_patterns();

  // Null if there is no set.
  const PatternSet* patterns() const {
    const Estimates* newest = estimates_.newest();
    return newest != nullptr && !newest->sets.empty() ? newest->sets.front().get() : nullptr;
  }

  // Whether the tables that a provider makes would be better than those that it has.
  bool lacks_usual_tables() const;

  // Looks in the folders.
  void refresh();

  // The same, but only every so often, or if a file that it has mapped is no longer safe to probe.
  void refresh_if_stale();

 private:
  void take_up(const std::shared_ptr<const PatternSet>& set);
  Estimates estimates_from(const PatternSets& sets) const;
  bool can_extend(const Estimates& usual) const;

  std::shared_ptr<TableFolders> folders_;
  Board goal_;
  Puzzle puzzle_;
  MoveOrder order_;
  std::optional<std::pair<MovablePart, Reduction>> crop_;  // if there are walls
  Board cropped_goal_;
  std::optional<Partition> chosen_;
  GrowingList<std::shared_ptr<GoalTables>> choices_;
  GrowingList<Descent> descents_;
  GrowingList<Estimates> estimates_;
  GrowingList<Estimates> extra_estimates_;
  std::atomic<double> refreshed_at_ = 0;
};

}  // namespace tilebase
