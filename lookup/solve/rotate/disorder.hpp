// How far a board looks from its goal. This guides the beam, and is no bound on the distance.
#pragma once

#include <cstdint>
#include <vector>

#include "lookup/solve/rotate/working_board.hpp"

namespace tilebase::rotation {

struct Disorder {
  std::int32_t whole = 0;  // of every tile; 0 only at the goal
  std::int32_t line = 0;   // the steps from home of the next line's tiles

  std::int64_t under(int pressure) const { return whole + std::int64_t{pressure} * line; }
};

class DisorderMeter {
 public:
  explicit DisorderMeter(const WorkingBoard& board);

  // Takes up the working board's next line, after the one before has been closed.
  void watch_next_line();

  Disorder measure() const;
  int measure_line() const;

  // The disorder once the tile in `from` has slid to its neighbour `to`.
  Disorder after(Disorder disorder, int from, int to) const {
    const int tile = board_.tile_at(from);
    disorder.whole += cost(tile, to) - cost(tile, from);
    if (in_line_[tile] != 0)
      disorder.line += board_.distance(tile, to) - board_.distance(tile, from);
    if (conflict_cost_ == 0) return disorder;
    // A tile that steps across changes only its column, and one that steps down only its row.
    const bool across = std::abs(to - from) == 1;
    const int home = across ? board_.col_of(tile) : board_.row_of(tile);
    const int left = across ? board_.col_of(from) : board_.row_of(from);
    const int entered = across ? board_.col_of(to) : board_.row_of(to);
    if (home == left) disorder.whole -= conflict_cost_ * conflicts(tile, from, across);
    if (home == entered) disorder.whole += conflict_cost_ * conflicts(tile, to, across);
    return disorder;
  }

 private:
  int cost(int tile, int cell) const { return costs_[tile - cell + board_.size()]; }
  int conflicts(int tile, int cell, bool in_column) const;

  const WorkingBoard& board_;
  int conflict_cost_;
  std::vector<std::int32_t> costs_;  // by the difference of a tile's home and its cell
  Line line_;
  std::vector<std::uint8_t> in_line_;  // by tile
};

}  // namespace tilebase::rotation
