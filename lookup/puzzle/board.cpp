#include "tilebase/lookup/board.hpp"

#include <algorithm>
#include <bitset>
#include <numeric>
#include <string>

#include "tilebase/lookup/error.hpp"

namespace tilebase {
namespace {

// Throws InputError for the first tile that is too large or repeated, if there is one.
void require_distinct(Shape shape, std::span<const Tile> tiles) {
  std::vector<int> copies(tiles.size());
  std::optional<Tile> culprit;
  for (const Tile tile : tiles) {
    const Tile number = number_of(tile);
    if (tile == wall_tile || (number < copies.size() && ++copies[number] == 1)) continue;
    culprit = culprit.value_or(number);
  }
  if (!culprit) return;
  std::string fault = culprit == blank_tile ? "the blank" : "tile " + std::to_string(*culprit);
  if (*culprit >= copies.size()) {
    fault += " is too large";
  } else {
    const int times = copies[*culprit];
    fault += times == 2 ? " appears twice" : " appears " + std::to_string(times) + " times";
  }
  const std::string range = "1 to " + std::to_string(shape.cells() - 1);
  if (std::ranges::count(tiles, wall_tile) > 0) {
    throw InputError(fault + "; give the tiles of a " + to_string(shape) +
                     " board different numbers from " + range +
                     ", unless the goal repeats them too, and the one blank 0");
  }
  const auto missing = std::find(copies.begin(), copies.end(), 0) - copies.begin();
  throw InputError(fault + " and " + (missing == 0 ? "the blank" : std::to_string(missing)) +
                   " is missing; a " + to_string(shape) + " board has each of " + range +
                   " once, and 0 for the blank");
}

// The blank's cell, if they are each of 0 to cells - 1. `Seen` has room for every tile.
template <class Seen>
std::optional<int> blank_if_ordinary(std::span<const Tile> tiles) {
  Seen seen;
  int blank = 0;
  for (int cell = 0; cell < std::ssize(tiles); ++cell) {
    const Tile tile = tiles[cell];
    if (tile >= tiles.size() || seen[tile]) return std::nullopt;
    seen[tile] = true;
    blank = tile == blank_tile ? cell : blank;
  }
  return blank;
}

std::string blank_in_words(const Board& board) {
  return "a blank in " + in_words(board.shape(), board.blank()) + " of a " +
         to_string(board.shape()) + " board";
}

}  // namespace

std::string name_of_tile(Tile tile) {
  return tile == any_tile ? "?" : tile == wall_tile ? "=" : std::to_string(number_of(tile));
}

std::string name_in_goal(Tile tile) {
  return (is_wall(tile) && tile != wall_tile ? "=" : "") + name_of_tile(tile);
}

void require_valid(Shape shape) {
  if (shape.is_valid()) return;
  throw InputError("a board of " + in_words(shape) + " is outside the limits; each side must be " +
                   std::to_string(min_side) + " to " + std::to_string(max_side));
}

Board::Board(Shape shape, std::vector<Tile> tiles) : shape_(shape), tiles_(std::move(tiles)) {
  require_valid(shape);
  if (std::ssize(tiles_) != shape.cells()) {
    throw InputError("a " + to_string(shape) + " board has " + std::to_string(shape.cells()) +
                     " cells, but this one has " + std::to_string(tiles_.size()) +
                     "; give every tile, and 0 for the blank");
  }
  // Clearing the large set would be most of the cost of a small board.
  const std::optional<int> blank =
      shape.cells() <= 64
          ? blank_if_ordinary<std::bitset<64>>(tiles_)
          : blank_if_ordinary<std::bitset<std::size_t{max_side} * max_side>>(tiles_);
  if (blank) {
    blank_ = *blank;
    return;
  }
  require_distinct(shape, tiles_);
  *this = with_alike(shape, std::move(tiles_));
}

Board Board::in_order(Shape shape, int blank) {
  require_valid(shape);
  if (blank < 0 || blank >= shape.cells()) {
    throw InputError("a " + to_string(shape) + " board has no cell " + std::to_string(blank) +
                     "; put the blank in one of 0 to " + std::to_string(shape.cells() - 1));
  }
  std::vector<Tile> tiles(shape.cells() - 1);
  std::iota(tiles.begin(), tiles.end(), 1);
  tiles.insert(tiles.begin() + blank, blank_tile);
  return {shape, std::move(tiles)};
}

Board Board::with_alike(Shape shape, std::vector<Tile> tiles) {
  if (!shape.is_valid() || std::ssize(tiles) != shape.cells()) return {shape, std::move(tiles)};
  Board board;
  const auto last_unnamed = std::find(tiles.rbegin(), tiles.rend(), any_tile);
  const bool is_free = last_unnamed != tiles.rend() && std::ranges::count(tiles, blank_tile) == 0;
  if (is_free) *last_unnamed = blank_tile;
  std::vector<int> copies(tiles.size() + 1);  // the last is of any_tile
  for (const Tile written : tiles) {
    board.has_walls_ |= is_wall(written);
    if (written == wall_tile) continue;
    const Tile tile = number_of(written);
    if (tile >= tiles.size() && tile != any_tile) {
      throw InputError("tile " + std::to_string(tile) + " is too large; number the tiles of a " +
                       to_string(shape) + " board from 1 to " + std::to_string(tiles.size() - 1));
    }
    board.has_alike_tiles_ |= ++copies[std::min<std::size_t>(tile, tiles.size())] > 1;
  }
  if (copies[blank_tile] != 1) {
    throw InputError(
        std::string(copies[blank_tile] == 0 ? "the blank is missing" : "there are several blanks") +
        "; write 0 for the one blank, = for a wall, and ? for a tile that does not matter");
  }
  board.blank_is_free_ = is_free && copies.back() > 0;
  if (board.is_ordinary()) {
    const auto missing = static_cast<Tile>(std::ranges::find(copies, 0) - copies.begin());
    std::ranges::replace(tiles, any_tile, missing);
  }
  board.shape_ = shape;
  board.blank_ = static_cast<int>(std::ranges::find(tiles, blank_tile) - tiles.begin());
  board.tiles_ = std::move(tiles);
  return board;
}

void Board::require_possible(Move move) const {
  if (blank_is_free_) throw InputError("the board has no blank to move; write 0 for it");
  if (allows(move, is_diagonal(move.direction) ? Rules::diagonal : Rules::multi)) return;
  throw InputError(blank_in_words(*this) +
                   " cannot make this move; give one that the board allows");
}

std::vector<Move> legal_moves(const Board& board, int blank, Rules rules, const MoveOrder& order) {
  std::vector<Move> moves;
  if (is_wall(board[blank])) return moves;
  moves.reserve(order.size());
  for (const Direction direction : order) {
    for (Move move{direction, 1}; board.allows_from(blank, move, rules); ++move.length) {
      moves.push_back(move);
    }
  }
  return moves;
}

void require_same_shape(const Board& start, const Board& goal) {
  if (start.shape() == goal.shape()) return;
  throw InputError("the start has " + in_words(start.shape()) + " but the goal has " +
                   in_words(goal.shape()) + "; give two boards of one shape");
}

Board after_path(Board start, std::span<const Move> path, Rules rules) {
  for (std::size_t at = 0; at < path.size(); ++at) {
    if (!start.allows(path[at], rules)) {
      throw InputError(blank_in_words(start) + " cannot make move " + std::to_string(at + 1) +
                       " of the path under " + std::string(name_of(rules)) +
                       " rules; check the path's start and its rules");
    }
    start.apply_unchecked(path[at]);
  }
  return start;
}

}  // namespace tilebase
