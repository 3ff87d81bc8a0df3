#include "lookup/solve/rotate/disorder.hpp"

#include <algorithm>

namespace tilebase::rotation {

namespace {

constexpr int step_cost = 16;
// On the squared distance, so that far tiles come first and none is left stranded.
constexpr int square_cost = 4;
constexpr int conflict_cost = 32;

}  // namespace

DisorderMeter::DisorderMeter(const WorkingBoard& board)
    : board_(board),
      conflict_cost_(board.rules() == Rules::diagonal ? 0 : conflict_cost),
      costs_(2 * board.size()),
      in_line_(board.size()) {
  const Shape shape = board.open_shape();
  for (int rows = 1 - shape.rows; rows < shape.rows; ++rows) {
    for (int cols = 1 - shape.cols; cols < shape.cols; ++cols) {
      const int steps = board.rules() == Rules::diagonal ? std::max(std::abs(rows), std::abs(cols))
                                                         : std::abs(rows) + std::abs(cols);
      costs_[rows * board.stride() + cols + board.size()] =
          step_cost * steps + square_cost * (rows * rows + cols * cols);
    }
  }
  watch_next_line();
}

void DisorderMeter::watch_next_line() {
  line_ = board_.next_line();
  for (int index = 0; index < line_.length; ++index) in_line_[line_[index]] = 1;
}

Disorder DisorderMeter::measure() const {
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

int DisorderMeter::measure_line() const {
  int steps = 0;
  for (int index = 0; index < line_.length; ++index) {
    steps += board_.distance(line_[index], board_.cell_of(line_[index]));
  }
  return steps;
}

// The tiles that share the tile's home row or column, and that it must pass.
int DisorderMeter::conflicts(int tile, int cell, bool in_column) const {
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

}  // namespace tilebase::rotation
