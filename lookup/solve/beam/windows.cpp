#include "lookup/solve/beam/windows.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace tilebase::beam {

Window window_along(Board& board, std::span<const Move> moves, bool frees_blank) {
  constexpr int margin = 1;
  const Shape shape = board.shape();
  std::vector<int> rows{shape.row_of(board.blank())};
  std::vector<int> cols{shape.col_of(board.blank())};
  for (const Move move : moves) {
    rows.push_back(rows.back() + row_step(move.direction) * move.length);
    cols.push_back(cols.back() + col_step(move.direction) * move.length);
  }
  const int top = std::max(0, std::ranges::min(rows) - margin);
  const int left = std::max(0, std::ranges::min(cols) - margin);
  const Shape part{std::min(shape.rows, std::ranges::max(rows) + margin + 1) - top,
                   std::min(shape.cols, std::ranges::max(cols) + margin + 1) - left};
  std::map<Tile, Tile> numbers{{blank_tile, blank_tile}, {any_tile, any_tile}};
  const auto cropped = [&] {
    std::vector<Tile> tiles;
    for (int cell = 0; cell < part.cells(); ++cell) {
      const Tile tile = board[shape.cell_at(top + part.row_of(cell), left + part.col_of(cell))];
      const auto next = static_cast<Tile>(numbers.size() - 1);
      tiles.push_back(is_wall(tile) ? wall_tile : numbers.try_emplace(tile, next).first->second);
    }
    return Board::with_alike(part, std::move(tiles));
  };
  Board start = cropped();
  for (const Move move : moves) board.apply_unchecked(move);
  if (frees_blank) numbers[blank_tile] = any_tile;
  return {std::move(start), cropped(), moves};
}

}  // namespace tilebase::beam
