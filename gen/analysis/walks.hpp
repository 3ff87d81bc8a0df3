// The walks from a goal's boards that never turn back, counted and numbered.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "gen/analysis/random.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase {

struct Walk {
  Board start;  // a solved one
  Path path;
};

class Walks {
 public:
  // Of up to `longest` moves, and only of lengths that have fewer walks than the puzzle has states.
  Walks(const Board& goal, Rules rules, int longest);

  // Those of `least` to `most` moves. Nothing if they are no fewer than the states.
  std::optional<BigCount> count(int least, int most) const;

  // By its number among the walks of at least so many moves, the shorter first.
  Walk walk(int least, BigCount number) const;

 private:
  static constexpr int no_move = 8;  // in place of a direction

  // Calls visit(move, cell after it) for each move that may come after the last direction.
  template <class Visit>
  void for_each_move(int cell, int last, const Visit& visit) const;

  BigCount from_goal(int length) const;

  Board goal_;
  Rules rules_;
  std::vector<int> starts_;  // the cells where the blank may end
  BigCount too_many_;
  std::vector<std::vector<Move>> moves_;  // by cell
  // The walks that can follow: by the moves left, the blank's cell and its last direction.
  std::vector<std::vector<std::array<BigCount, no_move + 1>>> endings_;
};

}  // namespace tilebase
