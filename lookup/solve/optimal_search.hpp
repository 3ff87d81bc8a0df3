// The search for an optimal path from one start, by the best means that there is at each moment. It
// can be stopped and taken up again.
//
// Each round of IDA* costs about seven times the one before, and the last only finds a path whose
// length is by then known to be the least. So on a large board, weighted rounds look for that path
// before each long round. And a long search on 5x5 earns more pattern databases, to choose among.
#pragma once

#include <cstdint>

#include "lookup/solve/ida/ida_star.hpp"
#include "lookup/solve/table_making.hpp"

namespace tilebase {

// With tables, IDA* solves any board of so many cells in seconds, and nothing else would help.
inline constexpr int small_board_cells = 16;

class OptimalSearch {
 public:
  // It stops at paths of `most` moves. Any tables that it makes must be ready by the deadline.
  OptimalSearch(GoalTables& tables, const Board& start, const SolverOptions& options, int most,
                const Deadline& tables_by);

  const ida::Progress& progress() const { return progress_; }
  bool has_tables_by(const Deadline& time) const {
    return making_.seconds_until_due() < time.seconds_left();
  }

  // A path to the goal, which spares the last round if it is optimal.
  void offer(const Path& path) { in_hand_ = path; }

  // It goes on past the deadline if that earns tables before `for_tables`.
  void run(const Deadline& deadline, const Deadline& for_tables);

 private:
  void advance(const Deadline& deadline);
  void play_rounds(int most, const Deadline& deadline);
  void play_large_round(const Deadline& deadline);
  std::uint64_t last_round() const;

  GoalTables& tables_;
  const Board& start_;
  Board cropped_;
  const SolverOptions& options_;
  int most_;
  TableMaking making_;
  ida::Progress progress_;
  const GoalTables::Estimates* estimates_ = nullptr;  // of the last round
  Path in_hand_;
  int weighted_bound_ = 0;   // of the last weighted rounds
  bool is_settled_ = false;  // for an optimal path that may not be the first
};

}  // namespace tilebase
