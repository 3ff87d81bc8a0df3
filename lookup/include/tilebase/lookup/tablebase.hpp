// The front door: one object that answers for any goal and any rules.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tilebase/lookup/solver.hpp"

namespace tilebase {

// What stands in an array of distances for a board that has none.
inline constexpr int unsolvable_mark = -1;
inline constexpr int out_of_reach_mark = -2;

// The goal of a batch whose starts have one shape, and come as their cells.
class BatchGoal {
 public:
  // If the board is that of a named goal, the name gives each start with walls a goal of its own.
  BatchGoal(const Board& board, std::optional<NamedGoal> name);

  const Goal& goal() const { return goal_; }
  Shape shape() const { return shape_; }
  bool takes_alike() const { return takes_alike_; }  // or any_tile

  // A locked tile comes as its number. Throws InputError unless they suit the goal.
  Board start_of(std::vector<Tile> tiles) const;

 private:
  Goal goal_;
  Shape shape_;
  bool is_ordinary_;
  bool takes_alike_;
  std::vector<Tile> locked_;
};

struct Starts {
  std::size_t count = 0;
  std::function<Board(std::size_t)> at;  // called on any thread, and perhaps twice for one start
  std::function<void(std::size_t done)> on_progress{};  // perhaps on several threads at once
};

// A start whose search ran out of time, and what that showed of its distance.
struct Unanswered {
  std::size_t index = 0;
  int lower_bound = 0;
  std::optional<int> upper_bound{};
};

// Safe to use from many threads, and in a child that one of them forks.
class Tablebase {
 public:
  using Question = std::function<void(const Solver&, const Board& start, std::size_t index)>;

  explicit Tablebase(CatalogOptions options = {});

  const Catalog& catalog() const { return catalog_; }

  // It remembers the latest goals, so asking again is cheap, whatever the limits of the search.
  Solver solver(const Board& goal, const SolverOptions& options = {}) const;

  // The rest work on the options' threads, and throw Interrupted once `stop` is true.

  // Asks about each start; a named goal takes each one's shape and walls. A question that throws
  // OutOfReach does not stop the others, and is listed in the result, in order. Every start is read
  // before any search begins, so a bad one wastes none.
  std::vector<Unanswered> ask_each(const Goal& goal, const SolverOptions& options,
                                   const Starts& starts, const Question& ask) const;

  // The same for distances: sets out[i] to that of start_at(i), or to one of the two marks.
  std::vector<Unanswered> distances(const Goal& goal, const SolverOptions& options,
                                    const std::function<Board(std::size_t)>& start_at,
                                    std::span<int> out,
                                    const std::function<void(std::size_t)>& on_progress = {}) const;

  // Calls ask(solver, i) for each i below `count`, and stops at the first that throws.
  void for_each(const Board& goal, const SolverOptions& options, std::size_t count,
                const std::function<void(const Solver&, std::size_t)>& ask) const;

 private:
  struct Solvers;

  Catalog catalog_;
  std::shared_ptr<Solvers> solvers_;  // copies share them
};

}  // namespace tilebase
