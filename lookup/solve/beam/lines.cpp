#include "lookup/solve/beam/lines.hpp"

#include <algorithm>

#include "lookup/puzzle/rooms.hpp"

namespace tilebase::beam {
namespace {

using Cells = std::vector<int>;

class LineCutter {
 public:
  LineCutter(const Board& goal, Rules rules) : goal_(goal), shape_(goal.shape()), rules_(rules) {}

  std::vector<Cells> cut_all() && {
    for (Room& room : rooms_of(Graph(goal_, rules_), goal_.blank())) cut(std::move(room));
    lines_.push_back({goal_.blank()});
    return std::move(lines_);
  }

 private:
  static constexpr int last_cells = 6;  // fewer have no room to exchange tiles

  void cut(Room room) {
    Cells& cells = room.cells;
    if (room.kind <= Room::Kind::ring || std::ssize(cells) <= last_cells) {
      lines_.emplace_back(cells.begin() + 1, cells.end());
      return;
    }
    const Cells before = cells;
    remove_outer_line(cells);
    std::vector<Room> rest = goal_.has_walls() ? rooms_among(cells) : std::vector{room};
    // A corridor is a dead end unless it leads to a room.
    std::vector<bool> is_left(shape_.cells());
    for (const Room& each : rest) {
      if (each.kind == Room::Kind::corridor && !is_left[each.cells.back()]) continue;
      for (const int cell : each.cells) is_left[cell] = true;
    }
    std::erase_if(rest, [&](const Room& each) { return !is_left[each.cells.back()]; });
    is_left[before.front()] = true;
    Cells& line = lines_.emplace_back(before);
    std::erase_if(line, [&](int cell) { return is_left[cell]; });
    const int door = before.front();
    std::ranges::sort(line, {}, [&](int cell) { return std::pair(-apart(cell, door), cell); });
    for (Room& each : rest) cut(std::move(each));
  }

  int apart(int one, int other) const {
    return std::abs(shape_.row_of(one) - shape_.row_of(other)) +
           std::abs(shape_.col_of(one) - shape_.col_of(other));
  }

  // A short side of the rectangle round the cells, away from the first of them.
  void remove_outer_line(Cells& cells) const {
    const auto row_of = [&](int cell) { return shape_.row_of(cell); };
    const auto col_of = [&](int cell) { return shape_.col_of(cell); };
    const auto [top, bottom] = std::ranges::minmax(cells, {}, row_of);
    const auto [left, right] = std::ranges::minmax(cells, {}, col_of);
    const bool is_row = row_of(bottom) - row_of(top) >= col_of(right) - col_of(left);
    const auto line_of = [&](int cell) { return is_row ? row_of(cell) : col_of(cell); };
    const int first = line_of(is_row ? top : left);
    const int last = line_of(is_row ? bottom : right);
    const int outer = 2 * line_of(cells.front()) >= first + last ? first : last;
    std::erase_if(cells, [&](int cell) { return line_of(cell) == outer; });
  }

  std::vector<Room> rooms_among(const Cells& cells) const {
    std::vector<Tile> tiles(shape_.cells(), wall_tile);
    for (const int cell : cells) tiles[cell] = cell == cells.front() ? blank_tile : any_tile;
    return rooms_of(Graph(Board::with_alike(shape_, std::move(tiles)), rules_), cells.front());
  }

  const Board& goal_;
  Shape shape_;
  Rules rules_;
  std::vector<Cells> lines_;
};

}  // namespace

std::vector<std::vector<int>> lines_of(const Board& goal, Rules rules) {
  return LineCutter(goal, rules).cut_all();
}

}  // namespace tilebase::beam
