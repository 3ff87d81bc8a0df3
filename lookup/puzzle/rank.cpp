#include "lookup/puzzle/rank.hpp"

#include <cassert>
#include <string>
#include <utility>
#include <vector>

#include "tilebase/lookup/error.hpp"

namespace tilebase {

PackedBoard pack(const Board& board) {
  assert(board.shape().cells() <= max_ranked_cells);
  PackedBoard packed{0, board.blank()};
  for (int cell = 0; cell < board.shape().cells(); ++cell) {
    packed.cells |= std::uint64_t{board[cell]} << 4 * cell;
  }
  return packed;
}

PackedBoard pack_stored(const Board& board, const Reduction& reduction) {
  PackedBoard packed{0, reduction.stored_cell(board.blank())};
  for (int cell = 0; cell < reduction.puzzle().shape.cells(); ++cell) {
    packed.cells |= std::uint64_t{reduction.stored_tile(board[reduction.own_cell(cell)])}
                    << 4 * cell;
  }
  return packed;
}

Board unpack(PackedBoard packed, Shape shape) {
  std::vector<Tile> tiles(shape.cells());
  for (int cell = 0; cell < shape.cells(); ++cell) tiles[cell] = packed[cell];
  return {shape, std::move(tiles)};
}

Ranking::Ranking(const Puzzle& puzzle)
    : shape_(puzzle.shape),
      tiles_(puzzle.shape.cells() - 1),
      parity_bits_(puzzle.rules == Rules::diagonal ? 1 : 0) {
  assert(puzzle.is_ordinary());
  const Shape shape = puzzle.shape;
  if (shape.cells() > max_ranked_cells) {
    throw InputError("the whole " + to_string(shape.wide()) +
                     " puzzle has too many states to number; the limit is " +
                     std::to_string(max_ranked_cells) + " cells");
  }
  goal_ = pack(puzzle.goal());
  plane_ = plane_size(tiles_);
  for (int layout = 0; layout < layouts(); ++layout) {
    const int rows_from_goal = shape.row_of(blank_of(layout)) - shape.row_of(puzzle.goal_blank);
    const int parity = parity_bits_ == 1 ? layout : rows_from_goal * (shape.cols - 1);
    odd_layouts_ |= static_cast<std::uint32_t>(parity & 1) << layout;
  }
}

Ranking::Order Ranking::order_of_other(PackedBoard board) const {
  switch (tiles_) {  // no rectangle has a prime number of cells
    case 3: return order_of<3>(board);
    case 5: return order_of<5>(board);
    case 7: return order_of<7>(board);
    case 9: return order_of<9>(board);
    case 11: return order_of<11>(board);
    case 13: return order_of<13>(board);
    case 14: return order_of<14>(board);
    default: return order_of<15>(board);
  }
}

PackedBoard Ranking::unrank(Rank rank) const {
  assert(rank < states());
  const int layout = static_cast<int>(rank / plane_);
  const int blank = blank_of(layout);
  const std::uint64_t ones = 0x1111111111111111U >> 4 * (max_ranked_cells - tiles_);
  const std::uint64_t order = unrank_order(rank % plane_, is_odd(layout), tiles_) + ones;
  const std::uint64_t before_blank = (std::uint64_t{1} << 4 * blank) - 1;
  return {(order & before_blank) | (order & ~before_blank) << 4, blank};
}

std::uint64_t unrank_order(Rank index, bool odd, int tiles) {
  assert(index < plane_size(tiles));
  std::uint64_t sum = odd ? 1 : 0;
  std::uint64_t unused = 0xedcba9876543210;
  std::uint64_t order = 0;
  for (int place = 0; place < tiles; ++place) {
    std::uint64_t digit = sum % 2;  // what the parity leaves for the last two places
    if (const Rank worth = digit_worth[tiles - 1 - place]; worth != 0) {
      digit = index / worth;
      index %= worth;
    }
    sum += digit;
    const std::uint64_t below = (std::uint64_t{1} << 4 * digit) - 1;
    order |= (unused >> 4 * digit & 15) << 4 * place;
    unused = (unused & below) | (unused >> 4 & ~below);
  }
  return order;
}

}  // namespace tilebase
