// IDA*: rounds with a rising bound, until one finds a path.
#pragma once

#include <optional>

#include "lookup/solve/ida/round.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::ida {

// The search from one start, which must reach the goal. It can be stopped and taken up again.
class Deepening {
 public:
  // All three must outlive it.
  Deepening(const Guide& guide, const Board& start, const SolverOptions& options);

  // The first optimal path in the order; nothing if it has over `most` moves or time runs out.
  std::optional<Path> run(int most, const Deadline& deadline);

  // If so, a path that came is optimal, but a thread with an earlier branch may not have finished.
  bool was_cut_short() const { return was_cut_short_; }

  // No path is shorter.
  int lower_bound() const { return bound_; }

 private:
  const Guide& guide_;
  const Board& start_;
  const SolverOptions& options_;
  int bound_;
  double seconds_ = 0;  // in rounds so far
  bool was_cut_short_ = false;
};

// Replaces `best`, a path from the start, by any shorter one that the guide's beams find in time.
void shorten(const Guide& guide, const Board& start, const SolverOptions& options, int lower_bound,
             const Deadline& deadline, Path& best);

}  // namespace tilebase::ida
