#include "gen/analysis/numbering.hpp"

#include <utility>

#include "tilebase/lookup/notation.hpp"

namespace tilebase {

Numbering::Numbering(const Board& goal, Rules rules)
    : goal_(goal), reduction_(goal, rules), ranking_(reduction_.puzzle()) {
  for (int cell = 0; cell < shape().cells(); ++cell) {
    own_cell_[reduction_.stored_cell(cell)] = cell;
    own_tile_[reduction_.stored_tile(goal[cell])] = goal[cell];
    const std::vector<Move> stored_moves =
        legal_moves(reduction_.puzzle().shape, reduction_.stored_cell(cell), rules);
    std::vector<Step>& steps = steps_.emplace_back();
    for (const Move move : legal_moves(shape(), cell, rules)) {
      const auto image =
          std::find(stored_moves.begin(), stored_moves.end(), reduction_.symmetry()(move));
      steps.push_back(
          {move, cell_step(shape(), move.direction), 1U << (image - stored_moves.begin())});
    }
  }
  Order order{0, 1, 2, 3, 4};
  do {
    int inversions = 0;
    for (int later = 1; later < tail(); ++later) {
      for (int place = 0; place < later; ++place) inversions += order[place] > order[later] ? 1 : 0;
    }
    orders_[inversions % 2].push_back(order);
  } while (std::next_permutation(order.begin(), order.begin() + tail()));
}

PackedBoard Numbering::from_stored(PackedBoard board) const {
  PackedBoard own{0, own_cell_[board.blank]};
  for (int cell = 0; cell < shape().cells(); ++cell) {
    own.cells |= own_tile_[board[cell]] << 4 * own_cell_[cell];
  }
  return own;
}

PackedBoard Numbering::packed(Rank rank) const { return from_stored(ranking_.unrank(rank)); }

// A group's first tail is in order, but for the last two tiles if it is odd.
Numbering::Group Numbering::group_at(Rank first) const {
  const PackedBoard board = ranking_.unrank(first);
  Group group{from_stored(board)};
  Tile previous = blank_tile;
  for (int place = 0; place < tail(); ++place) {
    const int in_order = ranking_.tiles() - tail() + place;
    const int cell = in_order < board.blank ? in_order : in_order + 1;
    group.odd = std::exchange(previous, board[cell]) > board[cell];
    group.tiles[place] = own_tile_[board[cell]];
    group.shifts[place] = 4 * own_cell_[cell];
    group.head.cells &= ~(std::uint64_t{15} << group.shifts[place]);
  }
  if (group.odd) std::swap(group.tiles[tail() - 2], group.tiles[tail() - 1]);
  return group;
}

}  // namespace tilebase
