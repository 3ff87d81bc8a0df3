// Why any goal needs no new table. Renaming the tiles leaves only the goal's blank cell, and
// turning or reflecting the board leaves one cell of each class: three for 3x3. A goal with
// tiles that are alike keeps which of its cells are, and nothing more.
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
  int stored_cell(int cell) const { return stored_cell_[cell]; }
  Tile stored_tile(Tile tile) const {
    return stored_tile_[std::min<std::size_t>(tile, stored_cell_.size())];
  }

  Board to_stored(const Board& board) const;

  // The legal_moves of a blank in that cell of the user's board.
  std::vector<StoredMove> moves(int blank, const MoveOrder& order = default_order) const;

 private:
  Reduction(const Board& goal, Rules rules, Symmetry symmetry);

  Shape shape_;
  Symmetry symmetry_;
  Puzzle puzzle_;
  std::vector<int> stored_cell_;
  std::vector<Tile> stored_tile_;  // the last is for any_tile
};

}  // namespace tilebase
