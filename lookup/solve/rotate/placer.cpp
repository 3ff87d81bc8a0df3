#include "lookup/solve/rotate/placer.hpp"

#include <algorithm>
#include <array>

namespace tilebase::rotation {
namespace {

int sign(int value) { return std::clamp(value, -1, 1); }

int squared_distance(const Tray& tray, int from, int to) {
  const int rows = tray.row_of(from) - tray.row_of(to);
  const int cols = tray.col_of(from) - tray.col_of(to);
  return rows * rows + cols * cols;
}

}  // namespace

void Placer::place(int count) {
  const Line line = tray_.next_line();
  const int singly = std::min(count, line.length - 2);
  for (int index = 0; index < singly; ++index) {
    bring(line[index], line[index]);
    tray_.set_open(line[index], false);
  }
  if (count > singly) place_last_two(line);
  for (int index = 0; index < line.length; ++index) tray_.set_open(line[index], true);
}

void Placer::shrink_to(int cells) {
  while (tray_.open_shape().cells() > cells) {
    place(tray_.next_line().length);
    tray_.close_next_line();
  }
}

// The last tile cannot enter its corner alone. So the one before it waits there, the last is
// brought alongside, and the two turn into the line together.
void Placer::place_last_two(const Line& line) {
  const int near = line[line.length - 2];
  const int corner = line[line.length - 1];
  if (tray_.is_home(near) && tray_.is_home(corner)) return;
  bring(near, corner);
  tray_.set_open(corner, false);
  if (tray_.blank() == near) tray_.step_to(near + line.inward);
  tray_.set_open(near, false);
  if (tray_.tile_at(near) == corner) {
    // They are in each other's homes. This is the shortest exchange within three cells by two,
    // numbered across from `near`.
    move_blank(near + line.inward);
    for (const int index : {0, 1, 3, 5, 4, 2, 3, 1, 0, 2, 4, 5, 3, 2, 0, 1, 3}) {
      tray_.step_to(near + index / 2 * line.inward + index % 2 * line.along);
    }
    return;
  }
  const int beside = corner + line.inward;
  bring(corner, beside);
  tray_.set_open(beside, false);
  move_blank(near + line.inward);
  tray_.set_open(beside, true);
  for (const int cell : {near, corner, beside}) tray_.step_to(cell);
}

// Of the two ways forward the tile takes the one nearer the blank, which makes it zigzag: a turn
// costs three steps, and going straight on costs five.
void Placer::bring(int tile, int target) {
  for (int cell = tray_.cell_of(tile); cell != target; cell = tray_.cell_of(tile)) {
    const int down = cell + sign(tray_.row_of(target) - tray_.row_of(cell)) * tray_.stride();
    const int across = cell + sign(tray_.col_of(target) - tray_.col_of(cell));
    const auto effort = [&](int next) {
      return std::array{next == cell || !tray_.is_open(next) ? 1 : 0,
                        squared_distance(tray_, tray_.blank(), next),
                        squared_distance(tray_, next, target)};
    };
    const int next = effort(down) < effort(across) ? down : across;
    tray_.set_open(cell, false);
    move_blank(next);
    tray_.set_open(cell, true);
    tray_.step_to(cell);
  }
}

void Placer::move_blank(int target) {
  for (int cell = tray_.blank(); cell != target; cell = tray_.blank()) {
    const int down = sign(tray_.row_of(target) - tray_.row_of(cell)) * tray_.stride();
    const int across = sign(tray_.col_of(target) - tray_.col_of(cell));
    if (tray_.rules() == Rules::diagonal && tray_.is_open(cell + down + across)) {
      tray_.step_to(cell + down + across);
    } else if (down != 0 && tray_.is_open(cell + down)) {
      tray_.step_to(cell + down);
    } else if (across != 0 && tray_.is_open(cell + across)) {
      tray_.step_to(cell + across);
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
  for (std::size_t index = 0; toward_[tray_.blank()] == 0; ++index) {
    const Cell cell = reached_.at(index);
    for (const int step : tray_.steps()) {
      if (!tray_.is_open(cell + step) || toward_[cell + step] != 0) continue;
      toward_[cell + step] = cell;
      reached_.push_back(static_cast<Cell>(cell + step));
    }
  }
  while (tray_.blank() != target) tray_.step_to(toward_[tray_.blank()]);
  for (const Cell cell : reached_) toward_[cell] = 0;
}

}  // namespace tilebase::rotation
