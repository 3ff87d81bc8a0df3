// Why any goal needs no new table. Renaming the tiles leaves only the goal's blank cell, and
// turning or reflecting the board leaves one cell of each class: three for 3x3. A goal with
// tiles that are alike keeps which of its cells are, and nothing more. Walls round the cells that
// can move are cut away, so locking the first row of 4x4 leaves the ordinary 3x4 puzzle.
#pragma once

#include <algorithm>
#include <vector>

#include "tilebase/lookup/puzzle.hpp"

namespace tilebase {

// Transposes the board if asked, then flips it.
struct Symmetry {
  bool transpose = false;
  bool flip_rows = false;
  bool flip_cols = false;

  constexpr Shape operator()(Shape shape) const { return transpose ? shape.transposed() : shape; }

  constexpr int operator()(Shape shape, int cell) const {
    const Shape image = (*this)(shape);
    const int row = transpose ? shape.col_of(cell) : shape.row_of(cell);
    const int col = transpose ? shape.row_of(cell) : shape.col_of(cell);
    return image.cell_at(flip_rows ? image.rows - 1 - row : row,
                         flip_cols ? image.cols - 1 - col : col);
  }

  constexpr Move operator()(Move move) const {
    const int rows = transpose ? col_step(move.direction) : row_step(move.direction);
    const int cols = transpose ? row_step(move.direction) : col_step(move.direction);
    return {direction_of(flip_rows ? -rows : rows, flip_cols ? -cols : cols), move.length};
  }
};

// The part of a goal that can move: the least rectangle round it, with walls in its other cells.
struct MovablePart {
  MovablePart(const Board& whole, Rules rules);

  Board goal;      // with its tiles numbered afresh, if the whole has walls
  int corner = 0;  // the cell of the whole that is its first
};

// The stored puzzle that answers for this goal.
Puzzle puzzle_for(const Board& goal, Rules rules);

// A goal that the puzzle serves, as people write it: the short side first, and the tiles in order.
Board shown_goal(const Puzzle& puzzle);

// Every stored puzzle of that shape: one for each class of blank cell, the corner first.
std::vector<Puzzle> puzzles_of(Shape shape, Rules rules);

// A move as the user sees it, and what it is on the stored board.
struct StoredMove {
  Move move;
  std::int8_t cell_step = 0;
  std::uint8_t parent_bit = 0;  // in a table's parent sets, which have room for eight moves
};

// Carries boards from a user's goal to its stored puzzle. Distances are unchanged.
class Reduction {
 public:
  Reduction(const Board& goal, Rules rules);

  // One for each symmetry that gives the stored puzzle, the usual one first.
  static std::vector<Reduction> all(const Board& goal, Rules rules);

  const Puzzle& puzzle() const { return puzzle_; }
  Symmetry symmetry() const { return symmetry_; }
  // A cell that is cut away has none, which is -1.
  int stored_cell(int cell) const { return stored_cell_[cell]; }
  int own_cell(int stored) const { return own_cell_[stored]; }
  Tile stored_tile(Tile tile) const {
    return stored_tile_[std::min<std::size_t>(tile, stored_cell_.size())];
  }

  // If the goal has walls, the board must be able to reach it.
  Board to_stored(const Board& board) const;

  // The way back. Tiles that the goal does not name come back as any_tile.
  Board to_own(const Board& stored) const;
  Path to_own(Path stored) const;

  // The legal_moves of a blank in that cell of the user's board.
  std::vector<StoredMove> moves(int blank, const MoveOrder& order = default_order) const;

 private:
  Reduction(const Board& goal, const MovablePart& part, Rules rules);
  Reduction(const Board& goal, const MovablePart& part, Rules rules, Symmetry symmetry);

  Board goal_;
  Symmetry symmetry_;
  Puzzle puzzle_;
  Board stored_goal_;
  std::vector<int> stored_cell_;
  std::vector<int> own_cell_;
  std::vector<Tile> stored_tile_;  // the last is for any_tile
};

}  // namespace tilebase
