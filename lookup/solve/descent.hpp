// Exact answers from a table: from any start, step to a parent until the goal.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "lookup/puzzle/rank.hpp"
#include "lookup/table/folder.hpp"
#include "lookup/table/format.hpp"
#include "tilebase/lookup/catalog.hpp"
#include "tilebase/lookup/table.hpp"

namespace tilebase {

// Answers for one goal, under the table's rules. Safe to use from many threads. Each call throws
// InputError for a start of another shape, and returns nothing for one that cannot reach the goal.
class Descent {
 public:
  // Throws InputError unless the table is the one for this goal.
  Descent(std::shared_ptr<const Table> table, const Board& goal,
          const MoveOrder& order = default_order);

  const Board& goal() const { return goal_; }
  const Table& table() const { return *table_; }

  std::optional<Rank> rank(const Board& start) const;
  std::optional<int> distance(const Board& start) const;

  // The first optimal path in the order.
  std::optional<Path> path(const Board& start) const;

 private:
  static constexpr int max_moves = 8;

  // The steps from one stored cell, in the user's order.
  struct Choices {
    std::array<StoredMove, max_moves> steps;
    int count = 0;
    std::array<StoredMove, 1 << max_moves> first_of{};  // for each parent set
  };

  using Trail = std::array<Move, max_table_depth>;
  // By rank: the next rank above a byte of parents, or 0 if not yet known.
  using Hops = std::vector<std::atomic<std::uint32_t>>;

  std::optional<PackedBoard> stored(const Board& start) const;
  std::atomic<std::uint32_t>* hops_for_walk() const;
  int walk_full(PackedBoard board, Trail& trail) const;
  int walk_compact(PackedBoard board, Trail& trail) const;
  [[noreturn]] void throw_lost() const;

  std::shared_ptr<const Table> table_;
  Board goal_;
  Reduction reduction_;
  Ranking ranking_;
  PackedBoard stored_goal_;
  std::array<Choices, max_ranked_cells> choices_;
  mutable std::atomic<int> walks_ = 0;
  mutable std::once_flag hops_made_;
  mutable Hops hops_;
};

}  // namespace tilebase
