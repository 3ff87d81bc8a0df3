#include "lookup/solve/rotate/working_board.hpp"

#include <cassert>
#include <utility>

namespace tilebase::rotation {

WorkingBoard::WorkingBoard(const Board& start, const Board& goal, Rules rules)
    : rules_(rules),
      stride_(2 * goal.shape().cols),
      corner_(stride_ + 1),
      open_shape_(goal.shape()),
      tiles_((goal.shape().rows + 2) * stride_),
      cells_(tiles_.size()),
      open_(tiles_.size()) {
  for (const Direction direction : default_order) {
    if (is_diagonal(direction) && rules != Rules::diagonal) continue;
    steps_.push_back(row_step(direction) * stride_ + col_step(direction));
  }
  for (int cell = 0; cell < size(); ++cell) {
    places_.push_back(
        {static_cast<std::int16_t>(cell / stride_), static_cast<std::int16_t>(cell % stride_)});
  }
  const Shape shape = goal.shape();
  const auto cell_for = [&](int index) {
    return static_cast<Cell>(corner_ + shape.row_of(index) * stride_ + shape.col_of(index));
  };
  std::vector<Cell> homes(shape.cells());
  for (int index = 0; index < shape.cells(); ++index) homes[goal[index]] = cell_for(index);
  blank_home_ = std::exchange(homes[blank_tile], 0);
  for (int index = 0; index < shape.cells(); ++index) {
    const Cell cell = cell_for(index);
    tiles_[cell] = homes[start[index]];
    cells_[tiles_[cell]] = cell;
    set_open(cell, true);
  }
  trail_ = {0, cell_for(start.blank())};
}

Line WorkingBoard::next_line() const {
  assert(open_shape_.is_valid());
  const auto [rows, cols] = open_shape_;
  // Whether the blank's home is in the lower half, and in the right half.
  const bool low = 2 * (row_of(blank_home_) - row_of(corner_)) >= rows - 1;
  const bool right = 2 * (col_of(blank_home_) - col_of(corner_)) >= cols - 1;
  const int first = corner_ + (low ? 0 : rows - 1) * stride_ + (right ? 0 : cols - 1);
  const int down = low ? stride_ : -stride_;
  const int across = right ? 1 : -1;
  return rows >= cols ? Line{first, across, down, cols} : Line{first, down, across, rows};
}

void WorkingBoard::close_next_line() {
  const Line line = next_line();
  for (int index = 0; index < line.length; ++index) set_open(line[index], false);
  --(std::abs(line.along) == 1 ? open_shape_.rows : open_shape_.cols);
  if (line.inward > 0) corner_ += line.inward;
}

int WorkingBoard::open_index(int cell) const {
  return open_shape_.cell_at(row_of(cell) - row_of(corner_), col_of(cell) - col_of(corner_));
}

Board WorkingBoard::open_goal() const {
  return Board::in_order(open_shape_, open_index(blank_home_));
}

Board WorkingBoard::open_board() const {
  const Board goal = open_goal();
  std::vector<Tile> tiles;
  for (int cell = 0; cell < size(); ++cell) {
    if (is_open(cell))
      tiles.push_back(cell == blank() ? blank_tile : goal[open_index(tiles_[cell])]);
  }
  return {open_shape_, std::move(tiles)};
}

Path WorkingBoard::path() const {
  Path path;
  path.reserve(trail_.size());
  for (std::size_t index = 2; index < trail_.size(); ++index) {
    const int from = trail_[index - 1];
    const int to = trail_[index];
    const Direction direction = direction_of(row_of(to) - row_of(from), col_of(to) - col_of(from));
    if (rules_ == Rules::multi && !path.empty() && path.back().direction == direction) {
      ++path.back().length;
    } else {
      path.push_back({direction, 1});
    }
  }
  return path;
}

}  // namespace tilebase::rotation
