#include "lookup/solve/rotate/room_board.hpp"

#include <numeric>
#include <utility>

#include "lookup/text/numbers.hpp"

namespace tilebase::rotation {

void require_few_enough(std::size_t steps) {
  if (steps <= max_steps) return;
  throw InputError({"the board is solvable, but a path round its walls passes the limit of " +
                        with_commas(max_steps) + " moves",
                    "widen its long corridors",
                    {},
                    Code::past_limit});
}

RoomBoard::RoomBoard(const Graph& graph, const Room& room, int blank)
    : finder_(graph),
      tiles_(graph.cells()),
      is_open_(graph.cells()),
      trail_{static_cast<std::int16_t>(blank)} {
  std::iota(tiles_.begin(), tiles_.end(), 0);
  cells_ = tiles_;
  open(room.cells);
}

void RoomBoard::exchange_homes(int tile, int other) {
  std::swap(tiles_[cells_[tile]], tiles_[cells_[other]]);
  std::swap(cells_[tile], cells_[other]);
}

void RoomBoard::step_to(int cell) {
  if (cell == blank()) return;
  exchange_homes(tiles_[blank()], tiles_[cell]);
  trail_.push_back(static_cast<std::int16_t>(cell));
  require_few_enough(steps());
}

void RoomBoard::walk_to(int cell, int tile) {
  follow(finder_.find(
      blank(), [&](int next) { return is_open_[next] != 0 && tiles_[next] != tile; },
      [&](int end) { return end == cell; }));
}

void RoomBoard::bring(int tile, int cell) {
  for (const int next : finder_.find(
           cells_[tile], [&](int other) { return is_open_[other] != 0; },
           [&](int end) { return end == cell; })) {
    walk_to(next, tile);
    step_to(cells_[tile]);
  }
}

void RoomBoard::close(const Ear& ear) {
  if (std::ranges::count(ear.cells, blank()) > 0) {
    follow(finder_.find(
        blank(), [&](int next) { return is_open_[next] != 0; },
        [&](int end) { return std::ranges::count(ear.cells, end) == 0; }));
  }
  for (const int cell : ear.cells) is_open_[cell] = 0;
}

void RoomBoard::open(std::span<const int> cells) {
  for (const int cell : cells) is_open_[cell] = 1;
}

// A tile that is further in than those to be kept is pushed out at the far end. Pulls then take the
// others back, with any other tiles behind them.
void RoomBoard::line_up(const Ear& ear, int tile, std::size_t filled) {
  int pushes = 0;
  for (; is_open_[cells_[tile]] == 0; ++pushes) {
    walk_to(ear.to);
    push(ear);
  }
  for (; pushes > 0 && filled > 0; --pushes) pull(ear, tile);
  bring(tile, ear.from);
  walk_to(ear.to, tile);
}

void RoomBoard::push(const Ear& ear) {
  follow(std::vector(ear.cells.rbegin(), ear.cells.rend()));
  step_to(ear.from);
}

void RoomBoard::pull(const Ear& ear, int tile_to_keep_out) {
  const std::vector<int> aside = finder_.find(
      cells_[tile_to_keep_out], [&](int next) { return is_open_[next] != 0; },
      [&](int end) { return end != ear.from && end != ear.to; });
  if (!aside.empty()) bring(tile_to_keep_out, aside.back());
  walk_to(ear.from, tile_to_keep_out);
  follow(ear.cells);
  step_to(ear.to);
}

}  // namespace tilebase::rotation
