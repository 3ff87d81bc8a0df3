#include "rows.hpp"

#include <algorithm>

namespace tilebase::python {

Rows::Rows(const py::buffer& boards, const Target& target)
    : array_(boards.request()), target_(target), goal_(target.goal, target.name) {
  const int cells = goal_.shape().cells();
  if (array_.ndim != 2 || array_.shape[1] != cells || array_.itemsize == 4 ||
      PyBuffer_IsContiguous(array_.view(), 'C') == 0) {
    throw InputError("the array must have a row of " + std::to_string(cells) +
                     " tiles for each board");
  }
}

template <class Use>
auto Rows::with_row(std::size_t row, const Use& use) const {
  const std::size_t cells = goal_.shape().cells();
  const auto as = [&]<class Item>(Item* first) {
    return use(std::span(first + row * cells, cells));
  };
  if (array_.itemsize == 1) return as(static_cast<std::uint8_t*>(array_.ptr));
  if (array_.itemsize == 2) return as(static_cast<std::uint16_t*>(array_.ptr));
  return as(static_cast<std::int64_t*>(array_.ptr));
}

Board Rows::operator[](std::size_t row) const {
  const auto read = [&](auto cells) {
    std::vector<Tile> tiles(cells.begin(), cells.end());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const std::int64_t item = cells[cell];
      if (item >= 0 && item < wall_tile) continue;
      tiles[cell] = item == wall_item ? wall_tile : any_tile;
      if (item == wall_item || (item == any_tile_item && goal_.takes_alike())) continue;
      throw InputError(std::to_string(item) + " is no tile; use 0 for the blank, 1 to " +
                       std::to_string(cells.size() - 1) + ", and -2 for a wall");
    }
    return goal_.start_of(std::move(tiles));
  };
  return in_row(row, [&] { return with_row(row, read); });
}

void Rows::set(std::size_t row, const Board& board) const {
  with_row(row, [&](auto cells) { std::ranges::transform(board.tiles(), cells.begin(), item_of); });
}

void for_rows(std::size_t count, int threads, Stop stop,
              const std::function<void(std::size_t)>& work) {
  constexpr std::size_t bundle = 1024;
  constexpr std::size_t worth_threads = 16 * bundle;
  Job job({.threads = count < worth_threads ? 1 : job_threads(threads), .stop = &stop});
  job.for_ranges(count, bundle, [&](std::uint64_t begin, std::uint64_t end) {
    for (std::size_t row = begin; row < end; ++row) work(row);
  });
}

void for_rows(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  run_interruptibly([&](Stop stop) { for_rows(count, threads, stop, work); });
}

std::vector<Move> columns_of(Shape shape, Rules rules, Convention convention) {
  if (convention > Convention::tile) {
    throw InputError({"an array's moves are directions", "", leave_out(Setting::moves)});
  }
  std::vector<Move> columns = all_moves(shape, rules);
  for (Move& move : columns) move = convention == Convention::tile ? move.reversed() : move;
  return columns;
}

void mark(std::span<const Move> moves, std::span<const Move> columns, std::size_t row,
          std::span<bool> mask) {
  for (const Move move : moves) {
    mask[row * columns.size() + (std::ranges::find(columns, move) - columns.begin())] = true;
  }
}

}  // namespace tilebase::python
