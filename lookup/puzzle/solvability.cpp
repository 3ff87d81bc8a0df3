// Whether one board can reach another. With walls that takes rooms.hpp. A rectangle is one room,
// and its parity can be read off the board.
//
// A move along a row keeps the order of the tiles. A move along a column takes one tile past
// cols - 1 others. So the inversion count, plus the blank's row on even widths, keeps its parity,
// and all boards of one parity reach each other. A diagonal move changes that parity, and so does
// exchanging two tiles that are alike, which changes nothing else.
#include "tilebase/lookup/board.hpp"

#include <algorithm>
#include <vector>

#include "lookup/puzzle/rooms.hpp"

namespace tilebase {
namespace {

bool is_odd(const Board& board) {
  const Shape shape = board.shape();
  const std::int64_t rows = shape.cols % 2 == 0 ? shape.row_of(board.blank()) : 0;
  return (count_inversions(board) + rows) % 2 == 1;
}

}  // namespace

std::int64_t count_inversions(const Board& board) {
  if (!board.is_ordinary())
    throw InputError(
        "a board with walls or with tiles that are alike has no count of inversions; give an "
        "ordinary board");
  // A Fenwick tree of the tiles to the right, since 100x100 has fifty million pairs.
  const int cells = board.shape().cells();
  std::vector<int> later(cells);
  std::int64_t inversions = 0;
  for (int cell = cells - 1; cell >= 0; --cell) {
    if (board[cell] == blank_tile) continue;
    for (int node = board[cell] - 1; node > 0; node &= node - 1) inversions += later[node];
    for (int node = board[cell]; node < cells; node += node & -node) ++later[node];
  }
  return inversions;
}

bool can_reach(const Board& start, const Board& goal, Rules rules) {
  require_same_tiles(start, goal);
  if (goal.has_walls()) return solved_board_for(start, goal, Graph(goal, rules)).has_value();
  if (rules == Rules::diagonal || goal.has_alike_tiles()) return true;
  if (goal.is_ordinary()) return is_odd(start) == is_odd(goal);
  return std::ranges::any_of(solved_boards(goal),
                             [&](const Board& solved) { return is_odd(start) == is_odd(solved); });
}

}  // namespace tilebase
