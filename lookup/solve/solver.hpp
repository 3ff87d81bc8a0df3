// Optimal answers for one goal: from its table if there is one, and otherwise by search.
#pragma once

#include <optional>

#include "tilebase/lookup/solve/descent.hpp"
#include "tilebase/lookup/solve/search.hpp"
#include "tilebase/lookup/table/catalog.hpp"

namespace tilebase {

// There is no table, and the search reached its limit.
struct OutOfReach : TableError {
  using TableError::TableError;
};

struct SolverOptions {
  Rules rules = Rules::single;
  MoveOrder order = default_order;
  std::uint64_t node_limit = default_node_limit;  // for a search
};

// Safe to use from many threads. Calls throw InputError for a start of another shape, and return
// nothing for one that cannot reach the goal.
class Solver {
 public:
  Solver(const Board& goal, const Catalog& catalog, const SolverOptions& options = {});

  const Board& goal() const { return goal_; }
  const SolverOptions& options() const { return options_; }
  bool has_table() const { return descent_.has_value(); }

  std::optional<int> distance(const Board& start) const;

  // The first optimal path in the order.
  std::optional<Path> path(const Board& start) const;

  // Nothing too if there is no table.
  std::optional<Rank> rank(const Board& start) const;

 private:
  Board goal_;
  SolverOptions options_;
  std::optional<Descent> descent_;
};

}  // namespace tilebase
