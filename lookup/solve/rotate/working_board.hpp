// A board being solved from the outside in: its tiles, the cells still open, and the moves so far.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#include "tilebase/lookup/board.hpp"

namespace tilebase::rotation {

// Cells are numbered with a closed border and rows twice as wide as the board. So a step needs no
// test for the edge, and the difference of two cells tells the rows and the columns between them.
// A tile is named by its home, the cell that it has in the goal.
using Cell = std::int16_t;

// An outer row or column of the open rectangle.
struct Line {
  int first = 0;
  int along = 0;
  int inward = 0;
  int length = 0;

  int operator[](int index) const { return first + index * along; }
};

class WorkingBoard {
 public:
  WorkingBoard(const Board& start, const Board& goal, Rules rules);

  Rules rules() const { return rules_; }
  int size() const { return static_cast<int>(tiles_.size()); }
  int stride() const { return stride_; }
  int row_of(int cell) const { return places_[cell].row; }
  int col_of(int cell) const { return places_[cell].col; }
  int distance(int from, int to) const {
    return std::abs(row_of(from) - row_of(to)) + std::abs(col_of(from) - col_of(to));
  }

  // What each step of the blank adds to its cell: the four straight ones, then any diagonals.
  std::span<const int> steps() const { return steps_; }

  int blank() const { return trail_.back(); }
  int previous_blank() const { return trail_.end()[-2]; }
  int tile_at(int cell) const { return tiles_[cell]; }  // 0 for the blank and the border
  int cell_of(int tile) const { return cells_[tile]; }
  bool is_home(int tile) const { return cells_[tile] == tile; }

  // Moves the blank to a neighbour. A step straight back takes the last one off the path.
  void step_to(int cell) {
    const Cell tile = tiles_[cell];
    tiles_[blank()] = tile;
    cells_[tile] = trail_.back();
    tiles_[cell] = 0;
    if (cell == previous_blank()) {
      trail_.pop_back();
    } else {
      trail_.push_back(static_cast<Cell>(cell));
    }
  }

  // For two tiles that are alike. Nothing moves.
  void exchange_homes(int tile, int other) {
    std::swap(tiles_[cells_[tile]], tiles_[cells_[other]]);
    std::swap(cells_[tile], cells_[other]);
  }

  bool is_open(int cell) const { return open_[cell] != 0; }
  void set_open(int cell, bool open) { open_[cell] = open ? 1 : 0; }
  Shape open_shape() const { return open_shape_; }

  // A short side of the open rectangle, away from the blank's home. It needs more than 2x2 cells.
  Line next_line() const;
  void close_next_line();

  // The open rectangle as a puzzle of its own, whose goal is the tiles in order.
  Board open_board() const;
  Board open_goal() const;

  // The steps so far. Under multi rules, each run of one direction is one move.
  Path path() const;

 private:
  struct Place {
    std::int16_t row;
    std::int16_t col;
  };

  int open_index(int cell) const;

  Rules rules_;
  int stride_;
  int corner_;  // the top left of the open rectangle
  Shape open_shape_;
  int blank_home_ = 0;
  std::vector<int> steps_;
  std::vector<Cell> tiles_;
  std::vector<Cell> cells_;
  std::vector<Place> places_;
  std::vector<std::uint8_t> open_;
  std::vector<Cell> trail_;  // a border cell, and then every cell that the blank has been in
};

}  // namespace tilebase::rotation
