// The front door: one object that answers for any goal and any rules.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "tilebase/lookup/solver.hpp"

namespace tilebase {

// Answers questions across threads, and hands the answers over in order. The caller keeps both, in
// slots: it fills the one that slot() names, `answer` is called for a slot on some thread, and then
// `deliver` on the caller's, which must leave it empty.
class Batch {
 public:
  using Work = std::function<void(std::size_t slot)>;

  // With one thread, `answer` runs on the caller's. 0 is one for each core.
  Batch(int threads, Work answer, Work deliver);
  ~Batch();

  std::size_t slots() const;
  std::size_t slot() const;

  // Says that slot() has one more question; one that needs a search fills it. This and `drain`
  // throw what `answer` threw, after delivering that slot, and the batch is then at an end.
  void add(bool needs_search);

  // Answers and delivers all that has been added.
  void drain();

 private:
  struct Ring;
  std::unique_ptr<Ring> ring_;
};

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
