// IDA*: rounds with a rising bound, until one finds a path.
#pragma once

#include <functional>
#include <optional>

#include "tilebase/lookup/solve/ida/round.hpp"

namespace tilebase::ida {

struct Settings {
  Rules rules = Rules::single;
  MoveOrder order = default_order;
  int threads = 0;  // 0: one for each core. Searches that run at once share them.
  std::function<void(int lower_bound)> on_bound{};  // as a long search begins each round
};

// The search from one start, which must reach the goal. It can be stopped and taken up again.
class Deepening {
 public:
  // All three must outlive it.
  Deepening(const Guide& guide, const Board& start, const Settings& settings);

  // The first optimal path in the order; nothing if it has over `most` moves or time runs out.
  std::optional<Path> run(int most, const Deadline& deadline);

  // If so, a path that came is optimal, but a thread with an earlier branch may not have finished.
  bool was_cut_short() const { return was_cut_short_; }

  // No path is shorter.
  int lower_bound() const { return bound_; }

 private:
  const Guide& guide_;
  const Board& start_;
  const Settings& settings_;
  int bound_;
  double seconds_ = 0;  // in rounds so far
  bool was_cut_short_ = false;
};

}  // namespace tilebase::ida
