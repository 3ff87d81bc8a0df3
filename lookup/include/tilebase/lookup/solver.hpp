// Answers for one goal: from its table if there is one, and otherwise by a search, which pattern
// databases speed up and a time limit ends.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "tilebase/lookup/catalog.hpp"
#include "tilebase/lookup/deadline.hpp"

namespace tilebase {

inline constexpr double default_time_limit = 10;

struct SolverOptions {
  Rules rules = Rules::single;
  MoveOrder order = default_order;

  // The rest is for searches. Seconds for each call; 0 is no limit. If it is not given, it is
  // default_time_limit, or a fifth of that where the optimum is plainly out of reach.
  std::optional<double> time_limit{};
  int threads = 0;                                  // 0: one for each core
  const std::atomic<bool>* stop = nullptr;          // once true, it is as if the time were up
  std::function<void(int lower_bound)> on_bound{};  // a long search's progress
};

struct Solution {
  Path path;
  int lower_bound = 0;  // no path is shorter
  // The path is optimal, but time ran out before it was shown to be the first in the order.
  bool may_be_out_of_order = false;

  int length() const { return static_cast<int>(path.size()); }
  bool is_optimal() const { return length() == lower_bound; }
};

class GoalTables;

// Safe to use from many threads, and in a child that one of them forks. Calls throw InputError for
// a start of another shape, and return nothing for one that cannot reach the goal.
class Solver {
 public:
  explicit Solver(const Board& goal, const Catalog& catalog = Catalog(),
                  const SolverOptions& options = {});

  const Board& goal() const;
  const SolverOptions& options() const { return options_; }

  // Either may become true during any call, as tables are made or found.
  bool has_table() const;
  bool has_patterns() const;

  // If it must search, the tables to generate for fast answers; none if no usual machine could, or
  // if a long search would have them made. Show the remedy with its `purpose`, as a Message does.
  Remedy missing_tables() const;

  // Has them made now, if they are cheap and there is a provider. True if it then has tables.
  bool make_tables() const;

  // The first optimal path in the order; or, if time runs out, the shortest that was found.
  std::optional<Solution> solve(const Board& start) const;

  // The same for a start with a known path, which comes back unless there is a shorter one. Throws
  // InputError unless that path is legal and ends at the goal.
  Solution improve(const Board& start, Path known) const;

  // With no search: it rotates the tiles into place, and is seldom optimal.
  std::optional<Solution> rotate(const Board& start) const;

  // These five are exact, and throw OutOfReach if time runs out. Under the default order, `path`
  // settles for any optimal path that is in hand by then.
  std::optional<int> distance(const Board& start) const;
  std::optional<Path> path(const Board& start) const;
  bool is_within(const Board& start, int moves) const;
  std::optional<Path> path_within(const Board& start, int moves) const;  // if it has no more
  std::vector<Move> best_moves(const Board& start) const;  // those that lead nearer, in the order

  // The distance; nothing if the board is unsolvable, or a search does not end by the deadline.
  std::optional<int> distance_by(const Board& start, const Deadline& deadline) const;

  // What is known without a search. Throws InputError unless the start reaches the goal.
  int lower_bound(const Board& start) const;

  // In the goal's table; nothing if the board is unsolvable, or there is no table.
  std::optional<Rank> rank(const Board& start) const;

 private:
  friend class Tablebase;

  // The tables must be for the options' rules and order.
  Solver(std::shared_ptr<GoalTables> tables, const SolverOptions& options);

  SolverOptions options_;
  std::shared_ptr<GoalTables> tables_;  // copies share them
};

// The rest find nothing for a board that cannot reach the goal, and throw OutOfReach if a search
// runs out of time.

struct Hint {
  Move move;
  int distance = 0;  // after it
};

// Every legal move: the best first, and equals in the solver's order.
std::vector<Hint> hints(const Solver& solver, const Board& start);

// The moves that lead one step nearer, in the solver's order.
std::vector<Move> best_moves(const Solver& solver, const Board& start);

// The goal has one, which is empty. Throws InputError if the count passes 2^64.
std::uint64_t count_optimal_paths(const Solver& solver, const Board& start);

// In the solver's order, and in memory that does not grow with their number.
void for_each_optimal_path(const Solver& solver, const Board& start,
                           const std::function<void(const Path&)>& visit);

}  // namespace tilebase
