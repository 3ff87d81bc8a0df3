#include "lookup/solve/rotate/round_walls.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "lookup/solve/rotate/theta.hpp"

namespace tilebase::rotation {
namespace {

// Which of the tiles that are alike goes to which cell. As a cell comes to be filled, the nearest
// tile of its kind takes that home in exchange for its own. In an even room, the last such choice
// goes to whichever leaves the permutation even.
class Homes {
 public:
  // The two boards have their blanks in one cell, and `board` has every tile home.
  Homes(RoomBoard& board, const Room& room, const Board& start, const Board& solved)
      : board_(board),
        solved_(solved),
        is_settled_(solved.tiles().size()),
        minds_parity_(room.kind == Room::Kind::even) {
    for (const int cell : room.cells) unsettled_[solved[cell]].push_back(cell);
    choices_left_ = room.cells.size() - unsettled_.size();
    std::map<Tile, std::vector<int>> free_homes = unsettled_;
    for (const int cell : room.cells) {
      std::vector<int>& homes = free_homes[start[cell]];
      exchange(board_.tile_at(cell), homes.back());
      homes.pop_back();
    }
  }

  void settle(int home) {
    std::vector<int>& homes = unsettled_[solved_[home]];
    int tile = board_.tile_at(home);
    if (solved_[tile] != solved_[home] || is_settled_[tile])
      tile = std::ranges::min(homes, {},
                              [&](int other) { return apart(board_.cell_of(other), home); });
    homes.erase(std::ranges::find(homes, home));
    is_settled_[home] = true;
    if (!homes.empty() && --choices_left_ == 0 && minds_parity_)
      tile = is_odd_ ? homes.front() : home;
    exchange(tile, home);
  }

 private:
  int apart(int cell, int other) const {
    const Shape shape = solved_.shape();
    return std::abs(shape.row_of(cell) - shape.row_of(other)) +
           std::abs(shape.col_of(cell) - shape.col_of(other));
  }

  void exchange(int tile, int other) {
    board_.exchange_homes(tile, other);
    is_odd_ ^= tile != other;
  }

  RoomBoard& board_;
  const Board& solved_;
  std::map<Tile, std::vector<int>> unsettled_;  // homes, by kind
  std::vector<bool> is_settled_;
  std::size_t choices_left_ = 0;
  bool minds_parity_;
  bool is_odd_ = false;
};

// With the blank in its first cell. Each lap shifts the tiles by one, and the shorter way is taken.
void turn_ring(RoomBoard& board, std::vector<int> ring, const std::vector<Tile>& tiles,
               const std::vector<Tile>& wanted) {
  const int forwards = rotation_to(tiles, wanted).value();
  const int back = rotation_to(wanted, tiles).value();
  if (back < forwards) std::reverse(ring.begin() + 1, ring.end());
  for (int lap = 0; lap < std::min(forwards, back); ++lap) {
    board.follow(ring);
    board.step_to(ring.front());
  }
}

// Laps are enough for a triangle or a square. A lap of an odd cycle changes the parity.
void solve_cycle(RoomBoard& board, const Ears& ears) {
  const Room ring{Room::Kind::ring, ears.cycle};
  board.walk_to(ring.cells.front());
  const std::vector<Tile> wanted(ring.cells.begin() + 1, ring.cells.end());
  std::vector<Tile> tiles = wanted;
  for (Tile& tile : tiles) tile = static_cast<Tile>(board.tile_at(tile));
  if (rotation_to(tiles, wanted)) return turn_ring(board, ring.cells, tiles, wanted);
  if (is_odd_permutation(tiles, wanted)) {
    board.follow(ring.cells);
    board.step_to(ring.cells.front());
  }
  sort_cycle(board, ears.cycle, ears.ears.front());
}

void fill(RoomBoard& board, const Ear& ear, Homes& homes) {
  board.close(ear);
  for (const int cell : ear.cells) homes.settle(cell);
  if (std::ranges::all_of(ear.cells, [&](int cell) { return board.tile_at(cell) == cell; })) return;
  for (std::size_t filled = 0; filled < ear.cells.size(); ++filled) {
    board.line_up(ear, ear.cells.rbegin()[static_cast<std::ptrdiff_t>(filled)], filled);
    board.push(ear);
  }
}

// Both boards have their blanks at the room's door, and so does the end of the trail.
RoomBoard::Trail solve_room(const Graph& graph, const Room& room, Board start, Board solved) {
  if (room.kind == Room::Kind::ring) {
    RoomBoard board(graph, room, start.blank());
    turn_ring(board, room.cells, tiles_in(room, start), tiles_in(room, solved));
    return board.trail();
  }
  // The blank must end on the last cycle, so both boards take it there, and the way is then undone.
  const Ears ears = ears_of(graph, room);
  RoomBoard::Trail way{static_cast<std::int16_t>(start.blank())};
  for (const Move move : graph.route(start.blank(), graph.distances_to(ears.cycle.front()))) {
    start.apply_unchecked(move);
    solved.apply_unchecked(move);
    way.push_back(static_cast<std::int16_t>(start.blank()));
  }
  RoomBoard board(graph, room, start.blank());
  Homes homes(board, room, start, solved);
  for (std::size_t at = ears.ears.size(); at-- > 0;) fill(board, ears.ears[at], homes);
  for (const int cell : ears.cycle) homes.settle(cell);
  solve_cycle(board, ears);
  RoomBoard::Trail trail = way;
  trail.insert(trail.end(), board.trail().begin() + 1, board.trail().end());
  trail.insert(trail.end(), way.rbegin() + 1, way.rend());
  return trail;
}

}  // namespace

Path steps_round_walls(const Board& start, const Board& goal, Rules rules) {
  const Graph graph(goal, rules);
  const Board solved = solved_board_for(start, goal, graph).value();
  const std::vector<int> to_home = graph.distances_to(solved.blank());
  Path path = graph.route(start.blank(), to_home);
  const Board at_home = after_path(as_seen_by(goal, start), path, rules);
  for (const Room& room : rooms_of(graph, solved.blank())) {
    if (tiles_in(room, at_home) == tiles_in(room, solved)) continue;
    const Path back = graph.route(room.cells.front(), to_home);
    const Path there = inverted(back);
    const RoomBoard::Trail trail = solve_room(graph, room, after_path(at_home, there, rules),
                                              after_path(solved, there, rules));
    path.insert(path.end(), there.begin(), there.end());
    for (std::size_t at = 1; at < trail.size(); ++at)
      path.push_back(graph.step(trail[at - 1], trail[at]));
    path.insert(path.end(), back.begin(), back.end());
    require_few_enough(path.size());
  }
  return simplified(path, Rules::single);
}

}  // namespace tilebase::rotation
