// A room that is being solved: its tiles, the cells still open, and the blank's trail. The open
// cells must stay 2-connected, so that the blank can go round any one tile.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lookup/solve/rotate/ears.hpp"
#include "lookup/solve/rotate/route_finder.hpp"

namespace tilebase::rotation {

// Some boards need moves by the cube of their cells, such as a long ring with one short cut.
inline constexpr std::size_t max_steps = 50'000'000;

// Throws InputError past that.
void require_few_enough(std::size_t steps);

// A tile is named by its home, a cell.
class RoomBoard {
 public:
  using Trail = std::vector<std::int16_t>;

  // Every tile is home, and every cell of the room is open.
  RoomBoard(const Graph& graph, const Room& room, int blank);

  int blank() const { return trail_.back(); }
  int tile_at(int cell) const { return tiles_[cell]; }
  int cell_of(int tile) const { return cells_[tile]; }

  // The blank's cells, from its first.
  const Trail& trail() const { return trail_; }
  Trail trail_since(std::size_t steps) const {
    return {trail_.begin() + static_cast<std::ptrdiff_t>(steps), trail_.end()};
  }
  std::size_t steps() const { return trail_.size() - 1; }

  // Nothing moves.
  void exchange_homes(int tile, int other);

  void step_to(int cell);
  void follow(const auto& cells) {
    for (const int cell : cells) step_to(cell);
  }

  // These keep to the open cells. The first leaves `tile` where it is, if one is given.
  void walk_to(int cell, int tile = none);
  void bring(int tile, int cell);

  // The blank leaves the ear, which is then no longer open.
  void close(const Ear& ear);
  void open(std::span<const int> cells);

  // An ear is filled like a tube. With a tile at `from` and the blank at `to`, a push takes the
  // blank back through the ear, and each tile a cell further in. Both need the ear to be closed.
  // The first `filled` cells are kept as they are.
  void line_up(const Ear& ear, int tile, std::size_t filled);
  void push(const Ear& ear);

 private:
  static constexpr int none = -1;

  void pull(const Ear& ear, int tile_to_keep_out);

  RouteFinder finder_;
  std::vector<int> tiles_;
  std::vector<int> cells_;
  std::vector<std::uint8_t> is_open_;
  Trail trail_;
};

}  // namespace tilebase::rotation
