#include "tilebase/lookup/board.hpp"

#include <utility>
#include <vector>

namespace tilebase {
namespace {

Board spiral(Shape shape) {
  require_valid(shape);
  std::vector<Tile> tiles(shape.cells(), blank_tile);
  int row = 0;
  int col = 0;
  int down = 0;
  int right = 1;
  for (int tile = 1; tile < shape.cells(); ++tile, row += down, col += right) {
    tiles[shape.cell_at(row, col)] = static_cast<Tile>(tile);
    const bool blocked = !shape.contains(row + down, col + right) ||
                         tiles[shape.cell_at(row + down, col + right)] != blank_tile;
    if (blocked) down = std::exchange(right, -down);
  }
  return {shape, std::move(tiles)};
}

}  // namespace

Board goal_board(const Goal& goal, Shape shape) {
  if (const auto* board = std::get_if<Board>(&goal)) return *board;
  const NamedGoal name = std::get<NamedGoal>(goal);
  if (name == NamedGoal::spiral) return spiral(shape);
  return Board::in_order(shape, name == NamedGoal::blank_first ? 0 : shape.cells() - 1);
}

std::optional<NamedGoal> recognise_goal(const Board& board) {
  for (const NamedGoal name : named_goals) {
    if (goal_board(name, board.shape()) == board) return name;
  }
  return std::nullopt;
}

}  // namespace tilebase
