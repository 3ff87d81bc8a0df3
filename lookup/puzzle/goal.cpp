#include "tilebase/lookup/board.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lookup/puzzle/graph.hpp"

namespace tilebase {
namespace {

// By number; any_tile and walls are not counted.
std::vector<int> copies_in(const Board& board) {
  std::vector<int> copies(board.tiles().size());
  for (const Tile tile : board.tiles()) {
    if (tile < copies.size()) ++copies[tile];
  }
  return copies;
}

std::vector<Tile> written_tiles(const Board& board) {
  std::vector<Tile> tiles(board.tiles().begin(), board.tiles().end());
  tiles[board.blank()] = board.written(board.blank());
  return tiles;
}

void require_same_walls(const Board& start, const Board& goal) {
  for (int cell = 0; cell < goal.shape().cells(); ++cell) {
    if ((start[cell] == wall_tile) == (goal[cell] == wall_tile)) continue;
    throw InputError({std::string(goal[cell] == wall_tile ? "the goal" : "the start") +
                          " has a wall in " + in_words(goal.shape(), cell) +
                          ", and the other has none",
                      "write = in the same cells of both, or lock a tile that must not move"});
  }
  for (int cell = 0; cell < goal.shape().cells(); ++cell) {
    if (start[cell] == goal[cell] || (!is_wall(start[cell]) && !is_wall(goal[cell]))) continue;
    const std::string tile = "tile " + name_of_tile(is_wall(goal[cell]) ? goal[cell] : start[cell]);
    if (number_of(start[cell]) == number_of(goal[cell]))
      throw InputError(
          {tile + " is locked in only one of the start and the goal", "lock it in both"});
    throw InputError(
        {tile + " is locked, but is not home: " +
             (is_wall(goal[cell]) ? "the goal has it in " : "the goal does not have it in ") +
             in_words(goal.shape(), cell),
         "lock only tiles that are home"});
  }
}

std::string times_in_words(int copies) {
  return copies == 1 ? "once" : copies == 2 ? "twice" : std::to_string(copies) + " times";
}

}  // namespace

void require_same_tiles(const Board& start, const Board& goal) {
  require_same_shape(start, goal);
  if (start.is_ordinary() && goal.is_ordinary()) return;
  require_same_walls(start, goal);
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
  for (Tile& tile : tiles) {
    if (tile < named.size() && named[tile] == 0) tile = any_tile;
  }
  return Board::with_alike(goal.shape(), std::move(tiles));
}

Board solved_with_blank_in(const Board& goal, int cell) {
  std::vector<Tile> tiles = written_tiles(goal);
  tiles.at(cell) = blank_tile;
  return Board::with_alike(goal.shape(), std::move(tiles));
}

std::vector<Board> solved_boards(const Board& goal) {
  std::vector<Board> boards;
  for (const int cell : ends_of(goal)) boards.push_back(solved_with_blank_in(goal, cell));
  return boards;
}

Board with_locked(const Board& board, std::span<const Tile> numbers) {
  if (numbers.empty()) return board;
  std::vector<Tile> tiles = written_tiles(board);
  const bool has_usual_cells = std::ranges::count(tiles, wall_tile) == 0;
  for (const Tile number : numbers) {
    if (number == blank_tile) throw InputError("the blank cannot be locked; lock only tiles");
    std::ranges::replace(tiles, number, locked(number));
    if (number < tiles.size() && std::ranges::count(tiles, locked(number)) > 0) continue;
    if (!has_usual_cells || number >= tiles.size() || tiles[number - 1] != any_tile) {
      throw InputError({"tile " + std::to_string(number) +
                            " cannot be locked, since it has no place in " +
                            (board.blank_is_free() ? "the goal" : "the board"),
                        "lock only tiles that the start and the goal both have"});
    }
    tiles[number - 1] = locked(number);
  }
  return Board::with_alike(board.shape(), std::move(tiles));
}

std::vector<Tile> locked_in(const Board& board) {
  std::set<Tile> numbers;
  for (const Tile tile : board.tiles()) {
    if (is_wall(tile) && tile != wall_tile) numbers.insert(number_of(tile));
  }
  return {numbers.begin(), numbers.end()};
}

}  // namespace tilebase
