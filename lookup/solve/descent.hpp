// Exact answers from a table: from any start, step to a parent until the goal.
#pragma once

#include <memory>
#include <optional>

#include "lookup/table/format.hpp"

namespace tilebase {

// Answers for one goal, under the table's rules. Safe to use from many threads. Each call throws
// as require_same_tiles does, and returns nothing for a start that cannot reach the goal.
class Descent {
 public:
  // Throws InputError unless the table is the one for this goal.
  Descent(std::shared_ptr<const Table> table, const Board& goal,
          const MoveOrder& order = default_order);

  const Table& table() const { return *table_; }

  // From 0 to the table's states.
  std::optional<Rank> rank(const Board& start) const { return walker_->rank(start); }
  std::optional<int> distance(const Board& start) const { return walker_->distance(start); }

  // The first optimal path in the order.
  std::optional<Path> path(const Board& start) const { return walker_->path(start); }

  // The moves to the parents, in the order.
  std::vector<Move> best_moves(const Board& start) const { return walker_->best_moves(start); }

 private:
  struct Walker {
    virtual ~Walker() = default;
    virtual std::optional<Rank> rank(const Board& start) const = 0;
    virtual std::optional<int> distance(const Board& start) const = 0;
    virtual std::optional<Path> path(const Board& start) const = 0;
    virtual std::vector<Move> best_moves(const Board& start) const = 0;
  };

  template <class Ranks>
  class WalkerBy;

  const Table* table_;  // which the walker keeps
  std::unique_ptr<const Walker> walker_;
};

}  // namespace tilebase
