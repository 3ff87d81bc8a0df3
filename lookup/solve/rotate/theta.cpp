#include "lookup/solve/rotate/theta.hpp"

#include <algorithm>
#include <array>

namespace tilebase::rotation {
namespace {

using Trail = RoomBoard::Trail;

Trail backwards(const Trail& trail) { return {trail.rbegin(), trail.rend()}; }

class Theta {
 public:
  Theta(RoomBoard& board, std::vector<int> cycle, const Ear& ear) : board_(board), cells_(cycle) {
    cells_.insert(cells_.end(), ear.cells.begin(), ear.cells.end());
    std::rotate(cycle.begin(), std::ranges::find(cycle, ear.from), cycle.end());
    const auto end = std::ranges::find(cycle, ear.to);
    std::array<std::vector<int>, 3> paths{
        ear.cells, {cycle.begin() + 1, end}, {cycle.rbegin(), std::make_reverse_iterator(end + 1)}};
    longest_ = {ear.from, std::ranges::max(paths, {}, [](const auto& path) { return path.size(); }),
                ear.to};

    board_.open(cells_);
    const Trail to_end = recorded([&] { board_.walk_to(ear.to); });
    std::vector<int> before;
    for (const int cell : cells_) before.push_back(board_.tile_at(cell));
    const Trail trips = recorded([&] {
      for (int trip = 0; trip < 6; ++trip) {
        const std::vector<int>& path = paths[trip % 3];
        board_.follow(trip % 2 == 0 ? std::vector(path.rbegin(), path.rend()) : path);
        board_.step_to(trip % 2 == 0 ? ear.from : ear.to);
      }
    });
    // Each of the tiles that moved is followed by the one whose place it took.
    std::vector<int> moved;
    for (std::size_t at = 0; at < cells_.size(); ++at) {
      for (int tile = before[at];
           board_.tile_at(cells_[at]) != before[at] && std::ranges::count(moved, tile) == 0;) {
        moved.push_back(tile);
        tile = before[std::ranges::find(cells_, board_.cell_of(tile)) - cells_.begin()];
      }
    }
    board_.follow(backwards(trips));
    const Trail pushes = push_in(moved);
    board_.follow(backwards(pushes));
    board_.follow(backwards(to_end));
    turns_three_ = moved.size() == 3;
    exchange_ = backwards(pushes);
    exchange_.insert(exchange_.end(), trips.begin(), trips.end());
    exchange_.insert(exchange_.end(), pushes.begin(), pushes.end());
  }

  // Each takes the place of the next, and the last that of the first.
  void turn(int first, int second, int third) {
    if (turns_three_) return exchange({first, second, third});
    std::vector<int> spare;
    for (const int cell : cells_) {
      const int tile = board_.tile_at(cell);
      if (cell != board_.blank() && tile != first && tile != second && tile != third)
        spare.push_back(tile);
    }
    exchange({first, second, spare[0], spare[1]});
    exchange({second, third, spare[0], spare[1]});
  }

 private:
  Trail recorded(const auto& work) {
    const std::size_t steps = board_.steps();
    work();
    return board_.trail_since(steps);
  }

  // The last tile waits at the path's mouth, so three cells are enough. No board has a theta with
  // fewer and no shorter cycle.
  Trail push_in(const std::vector<int>& tiles) {
    return recorded([&] {
      board_.close(longest_);
      for (std::size_t at = 0; at < tiles.size(); ++at) {
        if (at > 0) board_.push(longest_);
        board_.line_up(longest_, tiles[at], at);
      }
      board_.open(cells_);
    });
  }

  void exchange(const std::vector<int>& tiles) {
    const Trail pushes = push_in(tiles);
    board_.follow(exchange_);
    board_.follow(backwards(pushes));
  }

  RoomBoard& board_;
  std::vector<int> cells_;
  Ear longest_;
  Trail exchange_;  // of the tiles that were pushed in
  bool turns_three_ = false;
};

}  // namespace

void sort_cycle(RoomBoard& board, const std::vector<int>& cycle, const Ear& ear) {
  const auto is_wrong = [&](int tile) { return board.cell_of(tile) != tile; };
  if (std::ranges::none_of(cycle, is_wrong)) return;
  Theta theta(board, cycle, ear);
  for (const int tile : cycle) {
    if (!is_wrong(tile)) continue;
    const int in_its_home = board.tile_at(tile);
    theta.turn(tile, in_its_home, *std::ranges::find_if(cycle, [&](int other) {
                 return is_wrong(other) && other != tile && other != in_its_home;
               }));
  }
}

}  // namespace tilebase::rotation
