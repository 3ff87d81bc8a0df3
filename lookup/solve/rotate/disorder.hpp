// How far a board looks from its goal. This guides the beam, and is no bound on the distance.
#pragma once

#include <algorithm>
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
  explicit DisorderMeter(const WorkingBoard& board)
      : board_(board),
        conflict_cost_(board.rules() == Rules::diagonal ? 0 : conflict_cost),
        costs_(2 * board.size()),
        in_line_(board.size()) {
    const Shape shape = board.open_shape();
    for (int rows = 1 - shape.rows; rows < shape.rows; ++rows) {
      for (int cols = 1 - shape.cols; cols < shape.cols; ++cols) {
        const int steps = board.rules() == Rules::diagonal
                              ? std::max(std::abs(rows), std::abs(cols))
                              : std::abs(rows) + std::abs(cols);
        costs_[rows * board.stride() + cols + board.size()] =
            step_cost * steps + square_cost * (rows * rows + cols * cols);
      }
    }
    watch_next_line();
  }

  // Takes up the working board's next line, after the one before has been closed.
  void watch_next_line() {
    line_ = board_.next_line();
    for (int index = 0; index < line_.length; ++index) in_line_[line_[index]] = 1;
  }

  Disorder measure() const {
    int whole = 0;
    int pairs = 0;
    for (int cell = 0; cell < board_.size(); ++cell) {
      const int tile = board_.tile_at(cell);
      if (tile == 0 || !board_.is_open(cell)) continue;
      whole += cost(tile, cell);
      if (board_.col_of(tile) == board_.col_of(cell)) pairs += conflicts(tile, cell, true);
      if (board_.row_of(tile) == board_.row_of(cell)) pairs += conflicts(tile, cell, false);
    }
    return {whole + conflict_cost_ * pairs / 2, measure_line()};
  }

  int measure_line() const {
    int steps = 0;
    for (int index = 0; index < line_.length; ++index) {
      steps += board_.distance(line_[index], board_.cell_of(line_[index]));
    }
    return steps;
  }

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
  static constexpr int step_cost = 16;
  // On the squared distance, so that far tiles come first and none is left stranded.
  static constexpr int square_cost = 4;
  static constexpr int conflict_cost = 32;

  int cost(int tile, int cell) const { return costs_[tile - cell + board_.size()]; }

  // The tiles that share the tile's home row or column, and that it must pass.
  int conflicts(int tile, int cell, bool in_column) const {
    const int along = in_column ? board_.stride() : 1;
    int count = 0;
    for (const int step : {-along, along}) {
      for (int other = cell + step; board_.is_open(other); other += step) {
        const int rival = board_.tile_at(other);
        const bool shares = in_column ? board_.col_of(rival) == board_.col_of(tile)
                                      : board_.row_of(rival) == board_.row_of(tile);
        count += static_cast<int>(shares & ((rival < tile) != (step < 0)));
      }
    }
    return count;
  }

  const WorkingBoard& board_;
  int conflict_cost_;
  std::vector<std::int32_t> costs_;  // by the difference of a tile's home and its cell
  Line line_;
  std::vector<std::uint8_t> in_line_;  // by tile
};

}  // namespace tilebase::rotation
