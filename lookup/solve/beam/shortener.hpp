// Shortens a path by beams: over the whole board, and then over windows of the path. Each is
// searched from both ends, since a beam wastes most of its moves near its own end.
#pragma once

#include <span>
#include <vector>

#include "lookup/solve/beam/beam.hpp"
#include "lookup/solve/beam/room.hpp"
#include "lookup/solve/beam/windows.hpp"

namespace tilebase::beam {

class Shortener {
 public:
  // Whether it may put another path in place of the whole, or only mend this one.
  enum class Reach : std::uint8_t { whole, windows };

  // The path must take the start to the goal. Threads are as in SolverOptions.
  Shortener(const Board& start, const Board& goal, Rules rules, const Path& path, int threads);

  const Path& path() const { return path_; }
  void add_counts_to(SearchStats& stats) const;

  // Takes it if it is shorter.
  void offer(Path path);

  // One pass, which ends early at a path of `lower_bound` moves. Unless the deadline passes, its
  // result is the same on every machine. Throws SystemError if there is too little memory.
  void shorten(Reach reach, int width, int lower_bound, const Deadline& deadline);

  // Ever wider passes, until no wider one would end in time. It goes on from the last call.
  void widen(Reach reach, int lower_bound, const Deadline& deadline);

 private:
  int beams_at_once() const;
  BeamRoom room_for(double width) const;
  void pass(Reach reach, int width, int lower_bound, const Deadline& deadline);
  void solve_whole(int width, const Deadline& deadline);
  void solve_windows(int width, int span, int last_span, const Deadline& deadline);
  std::vector<Outcome> solve_both_ways(std::span<const Window> windows, int width,
                                       const Deadline& deadline);

  Board start_;
  Board goal_;
  Rules rules_;
  int threads_;
  Path path_;
  SearchStats counts_;
  bool is_exhausted_ = false;  // a beam had room for every board
  Reach last_reach_ = Reach::whole;
  int last_width_ = 0;  // of `widen`
  double last_seconds_ = 0;
};

}  // namespace tilebase::beam
