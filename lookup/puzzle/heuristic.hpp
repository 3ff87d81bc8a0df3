// The classroom estimates of a board's distance. Those that are admissible are consistent too,
// under all rules.
//
// They are built from the steps that tiles must make across and down. A line of tiles shares one
// move, so under multi rules each sum is divided by the longest slide. A diagonal move makes a step
// of each kind at once, so there a tile counts only the larger, and a conflict costs nothing.
#pragma once

#include <span>
#include <vector>

#include "tilebase/lookup/search.hpp"

namespace tilebase {

class Estimator {
 public:
  struct Steps {
    int across = 0;  // or all of them, where the two are not told apart
    int down = 0;
  };

  Estimator(const Board& goal, Rules rules, Heuristic heuristic);

  int operator()(const Board& board) const { return moves(measure(board)); }

  Steps measure(const Board& board) const;
  int moves(Steps steps) const;

  // Makes the move, and updates the board's steps for far less than measuring it again. The
  // heuristic must be admissible.
  void apply(Move move, Board& board, Steps& steps) const;

  // What `measure` adds up: the steps of each tile that counts, and, if conflicts count, the steps
  // that tiles must make out of their own row or column and back.
  bool counts(Tile tile) const {
    return tile != blank_tile || heuristic_ == Heuristic::manhattan_blank;
  }
  Steps steps_of(Tile tile, int cell) const;
  bool counts_conflicts() const { return counts_conflicts_; }
  int detours(std::span<const Tile> tiles, bool of_row, int line) const;

 private:
  struct Place {
    int row;
    int col;
  };

  Shape shape_;
  Rules rules_;
  Heuristic heuristic_;
  bool counts_conflicts_;
  std::vector<Place> place_;  // by cell
  std::vector<Place> home_;   // by tile
};

}  // namespace tilebase
