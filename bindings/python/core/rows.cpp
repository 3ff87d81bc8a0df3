#include "rows.hpp"

#include <algorithm>

namespace tilebase::python {

Rows::Rows(const py::buffer& boards, const Target& target)
    : array_(boards.request()), goal_(target.goal), rules_(target.rules) {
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
      if (std::in_range<Tile>(cells[cell])) continue;
      tiles[cell] = any_tile;
      if (std::cmp_equal(cells[cell], -1) && !goal_.is_ordinary()) continue;
      throw InputError(std::to_string(cells[cell]) + " is no tile; use 0 for the blank, and 1 to " +
                       std::to_string(cells.size() - 1));
    }
    if (goal_.is_ordinary()) return Board(goal_.shape(), std::move(tiles));
    Board board = Board::with_alike(goal_.shape(), std::move(tiles));
    require_same_tiles(board, goal_);
    return board;
  };
  return in_row(row, [&] { return with_row(row, read); });
}

void Rows::set(std::size_t row, const Board& board) const {
  const auto item_of = [](Tile tile) { return tile == any_tile ? -1 : int{tile}; };
  with_row(row, [&](auto cells) { std::ranges::transform(board.tiles(), cells.begin(), item_of); });
}

void for_rows(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  constexpr std::size_t bundle = 1024;
  constexpr std::size_t worth_threads = 16 * bundle;
  run_interruptibly([&](Stop stop) {
    Job job({.threads = count < worth_threads ? 1 : job_threads(threads), .stop = &stop});
    job.for_ranges(count, bundle, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::size_t row = begin; row < end; ++row) work(row);
    });
  });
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
