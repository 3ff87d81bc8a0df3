// The front door: one object that answers for any goal and any rules.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "tilebase/lookup/solver.hpp"

namespace tilebase {

// Safe to use from many threads, and in a child that one of them forks.
class Tablebase {
 public:
  explicit Tablebase(CatalogOptions options = {});

  const Catalog& catalog() const { return catalog_; }

  // It remembers the latest goals, so asking again is cheap, whatever the limits of the search.
  Solver solver(const Board& goal, const SolverOptions& options = {}) const;

  // Sets out[i] to the distance of start_at(i), or to -1 if that is unsolvable. Both happen on the
  // options' threads. Throws as Solver::distance does, or Interrupted once `stop` is true.
  void distances(const Board& goal, const SolverOptions& options,
                 const std::function<Board(std::size_t)>& start_at, std::span<int> out) const;

  // The same for any question: calls ask(solver, i) for each i below `count`.
  void for_each(const Board& goal, const SolverOptions& options, std::size_t count,
                const std::function<void(const Solver&, std::size_t)>& ask) const;

 private:
  struct Solvers;

  Catalog catalog_;
  std::shared_ptr<Solvers> solvers_;  // copies share them
};

}  // namespace tilebase
