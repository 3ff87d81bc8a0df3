#include "tilebase/lookup/move.hpp"

#include <algorithm>
#include <cstdlib>

#include "tilebase/lookup/error.hpp"

namespace tilebase {

std::string to_string(Shape shape) {
  return std::to_string(shape.rows) + "x" + std::to_string(shape.cols);
}

std::string in_words(Shape shape) {
  return std::to_string(shape.rows) + " rows x " + std::to_string(shape.cols) + " columns";
}

std::string in_words(Shape shape, int cell) {
  return "row " + std::to_string(shape.row_of(cell) + 1) + ", column " +
         std::to_string(shape.col_of(cell) + 1);
}

const MoveOrder& checked(const MoveOrder& order) {
  if (std::is_permutation(order.begin(), order.end(), default_order.begin())) return order;
  throw InputError("an order needs each of the eight directions once; get one from parse_order");
}

std::vector<Move> all_moves(Shape shape, Rules rules) {
  std::vector<Move> moves;
  for (const Direction direction : default_order) {
    const int corner = shape.cell_at(row_step(direction) < 0 ? shape.rows - 1 : 0,
                                     col_step(direction) < 0 ? shape.cols - 1 : 0);
    for (Move move{direction, 1}; is_legal(shape, corner, move, rules); ++move.length) {
      moves.push_back(move);
    }
  }
  return moves;
}

Path inverted(std::span<const Move> path) {
  Path back(path.rbegin(), path.rend());
  for (Move& move : back) move = move.reversed();
  return back;
}

Path simplified(std::span<const Move> path, Rules rules) {
  Path kept;
  for (Move move : path) {
    while (move.length > 0 && !kept.empty() && is_wasted(kept.back(), move, rules)) {
      const Move last = kept.back();
      const int net = move.length + (last.direction == move.direction ? last.length : -last.length);
      if (net >= max_side) break;  // no board has room for it
      kept.pop_back();
      move = {net < 0 ? last.direction : move.direction, static_cast<std::uint8_t>(std::abs(net))};
    }
    if (move.length > 0) kept.push_back(move);
  }
  return kept;
}

}  // namespace tilebase
