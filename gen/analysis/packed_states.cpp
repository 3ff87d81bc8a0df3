#include "gen/analysis/packed_states.hpp"

#include <utility>

namespace tilebase {

Numbering::Numbering(const Board& goal, Rules rules)
    : goal_(goal), rules_(rules), packed_(std::make_shared<const PackedStates>(goal, rules)) {}

Rank Numbering::states() const { return packed_->ranking().states(); }

Board Numbering::board(Rank rank) const {
  if (rank < states()) return unpack(packed_->board(rank), shape());
  throw InputError("there is no rank " + std::to_string(rank) + "; the last is " +
                   std::to_string(states() - 1));
}

std::optional<Rank> Numbering::rank(const Board& board) const {
  require_same_shape(board, goal_);
  const PackedBoard stored = pack_stored(board, packed_->reduction());
  if (!packed_->ranking().reaches_goal(stored)) return std::nullopt;
  return packed_->ranking().rank(stored);
}

PackedStates::PackedStates(const Board& goal, Rules rules)
    : reduction_(goal, rules), ranking_(reduction_.puzzle()) {
  for (int cell = 0; cell < goal.shape().cells(); ++cell) {
    own_cell_[reduction_.stored_cell(cell)] = cell;
    own_tile_[reduction_.stored_tile(goal[cell])] = goal[cell];
    moves_.push_back(reduction_.moves(cell));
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

PackedBoard PackedStates::from_stored(PackedBoard board) const {
  PackedBoard own{0, own_cell_[board.blank]};
  for (int cell = 0; cell <= ranking_.tiles(); ++cell) {
    own.cells |= own_tile_[board[cell]] << 4 * own_cell_[cell];
  }
  return own;
}

// A group's first tail is in order, but for the last two tiles if it is odd.
PackedStates::Group PackedStates::group_at(Rank first) const {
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
