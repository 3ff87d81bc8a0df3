#include "lookup/solve/rotate/disorder.hpp"

#include <algorithm>

namespace tilebase::rotation {

namespace {

constexpr int step_cost = 16;
// On the squared distance, so that far tiles come first and none is left stranded.
constexpr int square_cost = 4;
constexpr int conflict_cost = 32;

}  // namespace

Gauge::Gauge(const Tray& tray)
    : tray_(tray),
      conflict_cost_(tray.rules() == Rules::diagonal ? 0 : conflict_cost),
      costs_(2 * tray.size()),
      in_line_(tray.size()) {
  const Shape shape = tray.open_shape();
  for (int rows = 1 - shape.rows; rows < shape.rows; ++rows) {
    for (int cols = 1 - shape.cols; cols < shape.cols; ++cols) {
      const int steps = tray.rules() == Rules::diagonal ? std::max(std::abs(rows), std::abs(cols))
                                                        : std::abs(rows) + std::abs(cols);
      costs_[rows * tray.stride() + cols + tray.size()] =
          step_cost * steps + square_cost * (rows * rows + cols * cols);
    }
  }
  watch_next_line();
}

void Gauge::watch_next_line() {
  line_ = tray_.next_line();
  for (int index = 0; index < line_.length; ++index) in_line_[line_[index]] = 1;
}

Disorder Gauge::measure() const {
  int whole = 0;
  int pairs = 0;
  for (int cell = 0; cell < tray_.size(); ++cell) {
    const int tile = tray_.tile_at(cell);
    if (tile == 0 || !tray_.is_open(cell)) continue;
    whole += cost(tile, cell);
    if (tray_.col_of(tile) == tray_.col_of(cell)) pairs += conflicts(tile, cell, true);
    if (tray_.row_of(tile) == tray_.row_of(cell)) pairs += conflicts(tile, cell, false);
  }
  return {whole + conflict_cost_ * pairs / 2, measure_line()};
}

int Gauge::measure_line() const {
  int steps = 0;
  for (int index = 0; index < line_.length; ++index) {
    steps += tray_.distance(line_[index], tray_.cell_of(line_[index]));
  }
  return steps;
}

// The tiles that share the tile's home row or column, and that it must pass.
int Gauge::conflicts(int tile, int cell, bool in_column) const {
  const int along = in_column ? tray_.stride() : 1;
  int count = 0;
  for (const int step : {-along, along}) {
    for (int other = cell + step; tray_.is_open(other); other += step) {
      const int rival = tray_.tile_at(other);
      const bool shares = in_column ? tray_.col_of(rival) == tray_.col_of(tile)
                                    : tray_.row_of(rival) == tray_.row_of(tile);
      count += static_cast<int>(shares & ((rival < tile) != (step < 0)));
    }
  }
  return count;
}

}  // namespace tilebase::rotation
