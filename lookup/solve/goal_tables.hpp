// What there is to answer with, for one goal, one set of rules and one order of moves.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "lookup/puzzle/symmetry.hpp"
#include "lookup/solve/descent.hpp"
#include "lookup/solve/ida/round.hpp"
#include "lookup/table/table_folders.hpp"

namespace tilebase {

// It takes up better tables as they appear, and keeps the old for the searches that are using them.
// Safe to use from many threads.
class GoalTables {
 public:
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

  // These three are for when there is none. The heuristic is of cropped boards, and the set may be
  // null.
  const std::string& heuristic_name() const { return estimates_.newest()->name; }
  const ida::Heuristic& heuristic() const { return *estimates_.newest()->heuristic; }
  const PatternSet* patterns() const {
    const Estimates* newest = estimates_.newest();
    return newest != nullptr ? newest->patterns.get() : nullptr;
  }

  // Whether the tables that a provider makes would be better than those that it has.
  bool lacks_usual_tables() const;

  // Looks in the folders.
  void refresh();

  // The same, but only every so often, or if a file that it has mapped is no longer safe to probe.
  void refresh_if_stale();

 private:
  struct Estimates {
    std::shared_ptr<const PatternSet> patterns;
    std::unique_ptr<const ida::Heuristic> heuristic;
    std::string name;
    bool is_weak;  // the usual tables would do better
  };

  void take_up(const std::shared_ptr<const PatternSet>& set);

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
  std::atomic<double> refreshed_at_ = 0;
};

}  // namespace tilebase
