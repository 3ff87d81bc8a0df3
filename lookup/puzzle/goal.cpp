#include "tilebase/lookup/board.hpp"

#include <algorithm>
#include <string>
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

Board first_lines(Shape shape, bool row, bool column) {
  require_valid(shape);
  std::vector<Tile> tiles(shape.cells(), any_tile);
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const bool named = (row && shape.row_of(cell) == 0) || (column && shape.col_of(cell) == 0);
    if (named) tiles[cell] = static_cast<Tile>(cell + 1);
  }
  return Board::with_alike(shape, std::move(tiles));
}

// By number; any_tile is not counted.
std::vector<int> copies_in(const Board& board) {
  std::vector<int> copies(board.tiles().size());
  for (const Tile tile : board.tiles()) {
    if (tile != any_tile) ++copies[tile];
  }
  return copies;
}

std::string times_in_words(int copies) {
  return copies == 1 ? "once" : copies == 2 ? "twice" : std::to_string(copies) + " times";
}

}  // namespace

void require_same_tiles(const Board& start, const Board& goal) {
  require_same_shape(start, goal);
  if (start.is_ordinary() && goal.is_ordinary()) return;
  if (start.blank_is_free()) throw InputError("the start has no blank; write 0 in its cell");
  const std::vector<int> has = copies_in(start);
  const std::vector<int> wanted = copies_in(goal);
  const int unnamed = std::ranges::count(goal.tiles(), any_tile) > 0 ? 1 : 0;
  std::string faults;
  int listed = 0;
  for (std::size_t tile = 1; tile < has.size(); ++tile) {
    if (wanted[tile] > 0 ? has[tile] == wanted[tile] : has[tile] <= unnamed) continue;
    if (listed == 3) {
      faults += "; and more";
      break;
    }
    faults += (listed++ == 0 ? "tile " : "; tile ") + std::to_string(tile) +
              (has[tile] == 0 ? " is not in the start"
                              : " is in the start " + times_in_words(has[tile])) +
              (wanted[tile] == 0 ? ", but not in the goal"
                                 : ", but in the goal " + times_in_words(wanted[tile]));
  }
  if (listed == 0) return;
  throw InputError({"the start does not have the goal's tiles (" + faults + ")",
                    "give it each number as often as the goal has it, and repeat no other"});
}

bool is_solved(const Board& board, const Board& goal) {
  require_same_shape(board, goal);
  for (int cell = 0; cell < goal.shape().cells(); ++cell) {
    if (goal.written(cell) != any_tile && board[cell] != goal[cell]) return false;
  }
  return true;
}

Board as_seen_by(const Board& goal, const Board& start) {
  require_same_tiles(start, goal);
  const std::vector<int> named = copies_in(goal);
  std::vector<Tile> tiles(start.tiles().begin(), start.tiles().end());
  for (Tile& tile : tiles) tile = tile != any_tile && named[tile] > 0 ? tile : any_tile;
  return Board::with_alike(goal.shape(), std::move(tiles));
}

std::vector<Board> solved_boards(const Board& goal) {
  if (!goal.blank_is_free()) return {goal};
  std::vector<Board> boards;
  for (int cell = 0; cell < goal.shape().cells(); ++cell) {
    if (goal.written(cell) != any_tile) continue;
    std::vector<Tile> tiles(goal.tiles().begin(), goal.tiles().end());
    std::swap(tiles[cell], tiles[goal.blank()]);
    boards.push_back(Board::with_alike(goal.shape(), std::move(tiles)));
  }
  return boards;
}

Board goal_board(const Goal& goal, Shape shape) {
  if (const auto* board = std::get_if<Board>(&goal)) return *board;
  const NamedGoal name = std::get<NamedGoal>(goal);
  if (name == NamedGoal::spiral) return spiral(shape);
  if (name >= NamedGoal::row) {
    return first_lines(shape, name != NamedGoal::column, name != NamedGoal::row);
  }
  return Board::in_order(shape, name == NamedGoal::blank_first ? 0 : shape.cells() - 1);
}

std::optional<NamedGoal> recognise_goal(const Board& board) {
  for (std::size_t index = 0; index < goal_names.size(); ++index) {
    const auto name = static_cast<NamedGoal>(index);
    if (name >= NamedGoal::row && board.is_ordinary()) break;
    if (goal_board(name, board.shape()) == board) return name;
  }
  return std::nullopt;
}

}  // namespace tilebase
