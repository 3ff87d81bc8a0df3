// The textbook estimates of a board's distance. Those that are admissible are consistent too,
// under all rules.
//
// They are built from the steps that tiles must make across and down. A line of tiles shares one
// move, so under multi rules each sum is divided by the longest slide. A diagonal move makes a step
// of each kind at once, so there a tile counts only the larger, and a conflict costs nothing.
//
// A tile that is one of several alike counts its steps to the rectangle that holds their cells, and
// is in no conflict. So for such a goal, a board may have no steps to make and yet not be solved.
//
// With walls, a tile counts the steps round them to the nearest of its cells. Where the steps
// across and down are needed apart, each is the fewest of any route. A wall ends a line: a tile is
// in conflict only within its stretch, since any other way home has its detour counted already.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "tilebase/lookup/puzzle.hpp"

namespace tilebase {

// The ways round walls take room for every pair of cells. Past this, steps go through the walls.
inline constexpr int max_cells_round_walls = 2500;

// The other two are worked out from the whole board. Their steps are Manhattan's.
constexpr bool is_sum_of_steps(Heuristic heuristic) { return heuristic < Heuristic::euclidean; }

class Estimator {
 public:
  struct Steps {
    int across = 0;  // or all of them, where the two are not told apart
    int down = 0;
  };

  Estimator(const Board& goal, Rules rules, Heuristic heuristic);

  // The value, rounded up.
  int operator()(const Board& board) const { return static_cast<int>(std::ceil(value(board))); }

  // 0 only for a board that is solved.
  double value(const Board& board) const { return value(board.tiles(), measure(board)); }
  double value(std::span<const Tile> tiles, Steps steps) const {
    const double left = is_sum_of_steps(heuristic_) ? moves(steps)
                        : heuristic_ == Heuristic::nilsson
                            ? moves(steps) + 3 * sequence_score(tiles)
                            : straight_lines(tiles);
    return left > 0 || is_solved(tiles, steps) ? left : 1;
  }

  bool is_solved(std::span<const Tile> tiles, Steps steps) const {
    return steps.across + steps.down == 0 && (is_ordinary_ || all_belong(tiles));
  }

  Steps measure(const Board& board) const;
  int moves(Steps steps) const;

  // Makes the move, and updates the board's steps for far less than measuring it again. The
  // blank must not count.
  void apply(Move move, Board& board, Steps& steps) const;

  // What `measure` adds up: the steps of each tile that counts, and, if conflicts count, the steps
  // that tiles must make out of their own row or column and back.
  bool counts(Tile tile) const {
    return tile == blank_tile ? heuristic_ == Heuristic::manhattan_blank : !is_wall(tile);
  }
  Steps steps_of(Tile tile, int cell) const;
  bool counts_conflicts() const { return counts_conflicts_; }
  int detours(std::span<const Tile> tiles, bool of_row, int line) const;

 private:
  struct Place {
    int row;
    int col;
  };

  // Where a tile may end.
  struct Home {
    Tile kind = any_tile;             // as the goal writes it
    Place first{max_side, max_side};  // the corners of the rectangle
    Place last{-1, -1};
    Place only{-1, -1};     // its cell, if it has no other
    Place stretch{-1, -1};  // and that cell's stretches
    int ways = 0;           // where its cells start in ways_
  };

  struct Way {
    std::int16_t across;
    std::int16_t down;
  };

  void find_stretches();
  void find_ways(const Board& goal);

  const Home& home_of(Tile tile) const { return home_[std::min<std::size_t>(tile, goal_.size())]; }
  bool belongs(Tile tile, int cell) const { return home_of(tile).kind == goal_[cell]; }
  bool all_belong(std::span<const Tile> tiles) const;
  Steps gap(Tile tile, int cell) const;
  double straight_lines(std::span<const Tile> tiles) const;
  int sequence_score(std::span<const Tile> tiles) const;

  Shape shape_;
  Rules rules_;
  Heuristic heuristic_;
  bool counts_conflicts_;
  bool is_ordinary_;
  std::vector<Place> place_;    // by cell
  std::vector<Place> stretch_;  // by cell: numbers for its stretch of a row, and of a column
  Steps longest_slide_{1, 1};
  std::vector<Way> ways_;       // round the walls, by home and cell; empty if there are none
  std::vector<Tile> goal_;      // by cell, as it is written
  std::vector<Home> home_;      // by tile, and then for any_tile
  std::vector<int> clockwise_;  // by cell: the next open one on the border, or -1 within it
};

}  // namespace tilebase
