#include "lookup/solve/rotate/placer.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace tilebase::rotation {
namespace {

int sign(int value) { return std::clamp(value, -1, 1); }

int squared_distance(const WorkingBoard& board, int from, int to) {
  const int rows = board.row_of(from) - board.row_of(to);
  const int cols = board.col_of(from) - board.col_of(to);
  return rows * rows + cols * cols;
}

}  // namespace

void Placer::place(const Line& line) {
  for (int index = 0; index < line.length - 2; ++index) {
    settle(line[index]);
    bring(line[index], line[index]);
    board_.set_open(line[index], false);
  }
  place_last_two(line);
  for (int index = 0; index < line.length; ++index) board_.set_open(line[index], true);
}

void Placer::shrink_to(int cells) {
  assert(cells >= 4);
  while (board_.open_shape().cells() > cells) {
    place(board_.next_line());
    board_.close_next_line();
  }
  for (int home = 0; home < board_.size(); ++home) {
    if (board_.is_open(home)) settle(home);
  }
}

// The last tile cannot enter its corner alone. So the one before it waits there, the last is
// brought alongside, and the two turn into the line together.
void Placer::place_last_two(const Line& line) {
  const int near = line[line.length - 2];
  const int corner = line[line.length - 1];
  settle(near);
  settle(corner);
  if (board_.is_home(near) && board_.is_home(corner)) return;
  bring(near, corner);
  board_.set_open(corner, false);
  if (board_.blank() == near) board_.step_to(near + line.inward);
  board_.set_open(near, false);
  if (board_.tile_at(near) == corner) {
    // They are in each other's homes. This is the shortest exchange within three cells by two,
    // numbered across from `near`.
    move_blank(near + line.inward);
    for (const int index : {0, 1, 3, 5, 4, 2, 3, 1, 0, 2, 4, 5, 3, 2, 0, 1, 3}) {
      board_.step_to(near + index / 2 * line.inward + index % 2 * line.along);
    }
    return;
  }
  const int beside = corner + line.inward;
  bring(corner, beside);
  board_.set_open(beside, false);
  move_blank(near + line.inward);
  board_.set_open(beside, true);
  for (const int cell : {near, corner, beside}) board_.step_to(cell);
}

// Of the two ways forward the tile takes the one nearer the blank, which makes it zigzag: a turn
// costs three steps, and going straight on costs five.
void Placer::bring(int tile, int target) {
  for (int cell = board_.cell_of(tile); cell != target; cell = board_.cell_of(tile)) {
    const int down = cell + sign(board_.row_of(target) - board_.row_of(cell)) * board_.stride();
    const int across = cell + sign(board_.col_of(target) - board_.col_of(cell));
    const auto effort = [&](int next) {
      return std::array{next == cell || !board_.is_open(next) ? 1 : 0,
                        squared_distance(board_, board_.blank(), next),
                        squared_distance(board_, next, target)};
    };
    const int next = effort(down) < effort(across) ? down : across;
    board_.set_open(cell, false);
    move_blank(next);
    board_.set_open(cell, true);
    board_.step_to(cell);
  }
}

void Placer::move_blank(int target) {
  for (int cell = board_.blank(); cell != target; cell = board_.blank()) {
    const int down = sign(board_.row_of(target) - board_.row_of(cell)) * board_.stride();
    const int across = sign(board_.col_of(target) - board_.col_of(cell));
    if (board_.rules() == Rules::diagonal && board_.is_open(cell + down + across)) {
      board_.step_to(cell + down + across);
    } else if (down != 0 && board_.is_open(cell + down)) {
      board_.step_to(cell + down);
    } else if (across != 0 && board_.is_open(cell + across)) {
      board_.step_to(cell + across);
    } else {
      detour(target);
    }
  }
}

// The shortest way round closed cells. There always is one, since the open cells never narrow to a
// passage that a single tile could block.
void Placer::detour(int target) {
  reached_.assign(1, static_cast<Cell>(target));
  toward_[target] = reached_.front();
  for (std::size_t index = 0; toward_[board_.blank()] == 0; ++index) {
    const Cell cell = reached_.at(index);
    for (const int step : board_.steps()) {
      if (!board_.is_open(cell + step) || toward_[cell + step] != 0) continue;
      toward_[cell + step] = cell;
      reached_.push_back(static_cast<Cell>(cell + step));
    }
  }
  while (board_.blank() != target) board_.step_to(toward_[board_.blank()]);
  for (const Cell cell : reached_) toward_[cell] = 0;
}

}  // namespace tilebase::rotation
