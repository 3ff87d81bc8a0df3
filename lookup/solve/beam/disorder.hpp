// How far a board looks from its goal. This leads the beam, and is no bound on the distance.
//
// It adds up each tile's steps from home, round the walls; their square, so that far tiles come
// first and none is left stranded; and the pairs that must pass each other in their own row or
// column. Tiles count for more the farther their homes are from the blank's, since the last moves
// cannot reach those.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "lookup/solve/beam/tuning.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase::beam {

// A tile is named by the first cell that its kind has in the goal. The blank, the walls and the
// tiles that the goal does not name are all `nobody`.
using Kind = std::uint16_t;

class Disorder {
 public:
  // With walls or alike tiles, its table grows as the square of the cells.
  static bool can_measure(const Board& goal);

  // The start only chooses the tuning.
  Disorder(const Board& start, const Board& goal, Rules rules);

  const Board& goal() const { return goal_; }
  Rules rules() const { return rules_; }
  const Tuning& tuning() const { return tuning_; }
  int cells() const { return static_cast<int>(places_.size()); }
  Kind nobody() const { return static_cast<Kind>(cells()); }
  Kind kind_at_home(int cell) const { return solved_[cell]; }
  std::vector<Kind> kinds_of(const Board& board) const;

  // Between two cells.
  int apart(int one, int other) const {
    return gaps_[places_[one].origin + places_[other].index].steps;
  }

  // From the cell to the nearest home of that kind.
  int steps(Kind kind, int cell) const { return gap(kind, cell).steps; }

  std::int64_t measure(const Kind* board) const;

  struct Change {
    int disorder;  // but for conflicts
    int steps;
  };

  // As a tile slides from one cell to the next.
  Change change(Kind kind, int from, int to) const {
    const Gap before = gap(kind, from);
    const Gap after = gap(kind, to);
    return {homes_[kind].weight * (after.cost - before.cost), after.steps - before.steps};
  }

  // Only then do its conflicts change. The axis is 0 if it changes its row, and 1 its column.
  bool crosses_own_run(Kind kind, int from, int to, int axis) const {
    const int own = homes_[kind].run[axis];
    const bool leaves = own == places_[from].runs[axis].first;
    const bool enters = own == places_[to].runs[axis].first;
    return leaves | enters;
  }

  // Other tiles of the same slide need not have moved.
  int change_of_conflicts(const Kind* board, int from, int to, int axis) const {
    const Kind kind = board[from];
    const int leaves = homes_[kind].run[axis] == places_[from].runs[axis].first ? 1 : 0;
    return (1 - 2 * leaves) * tuning_.conflict *
           conflicts(board, kind, to + leaves * (from - to), axis);
  }

 private:
  struct Gap {
    int steps = 0;
    int cost = 0;
  };

  // The cells of a row (axis 0) or a column (1) between two walls.
  struct Run {
    std::int16_t first = 0;
    std::int16_t last = 0;
  };

  struct Place {
    int index = 0;   // added to an origin, it gives the gap from this cell
    int origin = 0;  // of the gaps to this cell
    std::array<Run, 2> runs{};
  };

  struct Home {
    int origin = 0;
    int weight = 0;
    std::array<std::int16_t, 2> run{-1, -1};  // their first cells, if it can be in a conflict
  };

  Gap gap(Kind kind, int cell) const { return gaps_[homes_[kind].origin + places_[cell].index]; }

  // The weights of the pairs that the tile would make in that cell of its home's run.
  int conflicts(const Kind* board, Kind kind, int cell, int axis) const {
    const Run run = places_[cell].runs[axis];
    const int along = axis == 0 ? 1 : goal_.shape().cols;
    int sum = 0;
    for (int other = run.first; other <= run.last; other += along) {
      const Home& rival = homes_[board[other]];
      const bool is_crossed = (board[other] - kind) * (other - cell) < 0;
      sum += -static_cast<int>((rival.run[axis] == run.first) & is_crossed) &
             (rival.weight + homes_[kind].weight);
    }
    return sum;
  }

  Gap gap_for(int rows, int cols, int steps) const;
  double mean_steps(const Board& start) const;
  void find_runs();
  void find_gaps();

  Board goal_;
  Rules rules_;
  Tuning tuning_{};
  std::vector<Kind> kind_of_;  // by tile
  std::vector<Kind> solved_;   // by cell
  std::vector<Place> places_;  // by cell
  std::vector<Home> homes_;    // by kind
  std::vector<Gap> gaps_;
};

}  // namespace tilebase::beam
