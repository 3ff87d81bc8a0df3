// The goals that have names, on a shape or round a start's walls.
#include "tilebase/lookup/board.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace tilebase {
namespace {

// Clockwise from the top left.
std::vector<int> spiral_route(Shape shape) {
  std::vector<int> route;
  std::vector<bool> is_passed(shape.cells());
  int row = 0;
  int col = 0;
  int down = 0;
  int right = 1;
  for (; std::ssize(route) < shape.cells(); row += down, col += right) {
    is_passed[route.emplace_back(shape.cell_at(row, col))] = true;
    const bool blocked = !shape.contains(row + down, col + right) ||
                         is_passed[shape.cell_at(row + down, col + right)];
    if (blocked) down = std::exchange(right, -down);
  }
  return route;
}

bool names_cell(NamedGoal name, Shape shape, int cell) {
  return name < NamedGoal::row || (name != NamedGoal::column && shape.row_of(cell) == 0) ||
         (name != NamedGoal::row && shape.col_of(cell) == 0);
}

// Lays `numbers` along the goal's route, round the walls among `tiles`. If there are only as many
// as a partial goal names, they are those. If they do not fit, they are 1, 2, 3...
Board laid_out(NamedGoal name, Shape shape, std::vector<Tile> tiles, std::vector<Tile> numbers) {
  std::vector<int> route(shape.cells());
  std::iota(route.begin(), route.end(), 0);
  if (name == NamedGoal::spiral) route = spiral_route(shape);
  std::erase_if(route, [&](int cell) { return tiles[cell] == wall_tile; });
  if (name == NamedGoal::blank_first) std::rotate(route.begin(), route.begin() + 1, route.end());
  const auto is_unnamed = [&](int cell) { return !names_cell(name, shape, cell); };
  for (const int cell : route) tiles[cell] = is_unnamed(cell) ? any_tile : blank_tile;
  route.pop_back();
  if (std::ssize(route) - std::ranges::count_if(route, is_unnamed) == std::ssize(numbers))
    std::erase_if(route, is_unnamed);
  for (std::size_t at = 0; at < route.size(); ++at) {
    if (is_unnamed(route[at])) continue;
    tiles[route[at]] = numbers.size() == route.size() ? numbers[at] : static_cast<Tile>(at + 1);
  }
  return Board::with_alike(shape, std::move(tiles));
}

}  // namespace

Board goal_board(const Goal& goal, Shape shape) {
  if (const auto* board = std::get_if<Board>(&goal)) return *board;
  const NamedGoal name = std::get<NamedGoal>(goal);
  if (name < NamedGoal::spiral)
    return Board::in_order(shape, name == NamedGoal::blank_first ? 0 : shape.cells() - 1);
  require_valid(shape);
  return laid_out(name, shape, std::vector<Tile>(shape.cells()), {});
}

Board goal_for(const Goal& goal, const Board& start) {
  if (!start.has_walls()) return goal_board(goal, start.shape());
  const std::span<const Tile> tiles = start.tiles();
  const auto* name = std::get_if<NamedGoal>(&goal);
  if (name == nullptr || std::ranges::count(tiles, wall_tile) == 0) {
    const Board board = goal_board(goal, start.shape());
    require_same_shape(start, board);
    return with_locked(board, locked_in(start));
  }
  std::vector<Tile> numbers;
  for (const Tile tile : tiles) {
    if (tile != any_tile && number_of(tile) != blank_tile) numbers.push_back(number_of(tile));
  }
  std::ranges::sort(numbers);
  return with_locked(laid_out(*name, start.shape(), {tiles.begin(), tiles.end()}, numbers),
                     locked_in(start));
}

std::optional<NamedGoal> recognise_goal(const Board& board) {
  for (std::size_t index = 0; index < goal_names.size() && !board.has_walls(); ++index) {
    const auto name = static_cast<NamedGoal>(index);
    if (name >= NamedGoal::row && board.is_ordinary()) break;
    if (goal_board(name, board.shape()) == board) return name;
  }
  return std::nullopt;
}

}  // namespace tilebase
