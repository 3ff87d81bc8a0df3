#include "tilebase/lookup/move.hpp"

#include <algorithm>

#include "tilebase/lookup/error.hpp"

namespace tilebase {

std::string to_string(Shape shape) {
  return std::to_string(shape.rows) + "x" + std::to_string(shape.cols);
}

std::string in_words(Shape shape) {
  return std::to_string(shape.rows) + " rows x " + std::to_string(shape.cols) + " columns";
}

const MoveOrder& checked(const MoveOrder& order) {
  if (std::is_permutation(order.begin(), order.end(), default_order.begin())) return order;
  throw InputError("an order needs each of the eight directions once; get one from parse_order");
}

std::vector<Move> legal_moves(Shape shape, int blank, Rules rules, const MoveOrder& order) {
  std::vector<Move> moves;
  moves.reserve(order.size());
  for (const Direction direction : order) {
    for (Move move{direction, 1}; is_legal(shape, blank, move, rules); ++move.length) {
      moves.push_back(move);
    }
  }
  return moves;
}

}  // namespace tilebase
