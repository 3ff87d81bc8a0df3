// Answers for one goal: from its table if there is one, and otherwise by a search, which pattern
// databases speed up and a time limit ends.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tilebase/lookup/catalog.hpp"
#include "tilebase/lookup/deadline.hpp"
#include "tilebase/lookup/stats.hpp"

namespace tilebase {

inline constexpr double default_time_limit = 10;
inline constexpr int max_beam_width = 10'000'000;

struct SolverOptions {
  Rules rules = Rules::single;
  MoveOrder order = default_order;

  // The rest is for searches. Seconds for each call; 0 is no limit. If it is not given, it is
  // default_time_limit, or a fifth of that where the optimum is plainly out of reach.
  std::optional<double> time_limit{};
  int threads = 0;                                  // 0: one for each core
  const std::atomic<bool>* stop = nullptr;          // once true, it is as if the time were up
  std::function<void(int lower_bound)> on_bound{};  // a long search's progress

  // `solve` and `improve` then run a beam that keeps so many boards at each depth, and give the
  // same path on any machine and threads. So they use no table but `patterns`, and have no time
  // limit unless one is given.
  std::optional<int> width{};

  // The pattern databases to search with, in place of any other table: "5-5-5", "1-7/8-15", or ""
  // for the usual set. The Solver's constructor has them made if they are missing.
  std::optional<std::string> patterns{};

  // Past 16 cells, showing that an optimal path is the first in the order can take longer than
  // finding it. A long search does that only if this is set, or the order is not the default.
  bool needs_first_path = false;
};

struct Solution {
  Path path;
  int lower_bound = 0;  // no path is shorter
  // The path is optimal, but it was not shown to be the first in the order.
  bool may_be_out_of_order = false;
  // The totals are of IDA* and the beams together. A table expands nothing, and is exact.
  SearchStats stats{};

  int length() const { return static_cast<int>(path.size()); }
  bool is_optimal() const { return length() == lower_bound; }
};

// Moves `first` to `last` of a path, counted from 1, can be done by these, which are fewer.
struct Replacement {
  int first = 0;
  int last = 0;
  Path moves;
};

struct Improvement : Solution {
  std::vector<Replacement> replaced{};  // in order; the known path's other moves are kept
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

  // The known path, with each stretch replaced that it can do in fewer moves. Throws InputError
  // unless that path is legal and ends at the goal.
  Improvement improve(const Board& start, Path known) const;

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
  friend class PatternEstimator;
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
