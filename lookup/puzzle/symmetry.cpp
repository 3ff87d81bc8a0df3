#include "lookup/puzzle/symmetry.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <map>
#include <utility>

#include "lookup/puzzle/graph.hpp"

namespace tilebase {
namespace {

constexpr std::array<Symmetry, 8> all_symmetries = [] {
  std::array<Symmetry, 8> all;
  for (int bits = 0; bits < 8; ++bits)
    all[bits] = {(bits & 4) != 0, (bits & 2) != 0, (bits & 1) != 0};
  return all;
}();

// Numbers the classes as they come, but `unnamed` is any_tile.
std::vector<Tile> renumbered(std::vector<Tile> cells, Tile unnamed) {
  std::map<Tile, Tile> numbers{
      {blank_tile, blank_tile}, {wall_tile, wall_tile}, {unnamed, any_tile}};
  for (Tile& tile : cells) {
    tile = numbers.try_emplace(tile, static_cast<Tile>(numbers.size() - 2)).first->second;
  }
  return cells;
}

// The goal's cells under the symmetry, with its classes numbered as they come. One class is
// any_tile instead: that of a free blank, or else the first of the largest, if it has two tiles.
std::vector<Tile> classes_under(Symmetry symmetry, const Board& goal) {
  const Shape shape = goal.shape();
  std::vector<Tile> cells(shape.cells());
  std::map<Tile, int> sizes;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    ++sizes[cells[symmetry(shape, cell)] = goal.written(cell)];
  }
  sizes[wall_tile] = 0;
  const Tile largest = std::ranges::max(cells, {}, [&](Tile tile) { return sizes[tile]; });
  constexpr Tile none = UINT16_MAX;
  return renumbered(std::move(cells), goal.blank_is_free() ? any_tile
                                      : sizes[largest] > 1 ? largest
                                                           : none);
}

// The symmetry must make the board tall.
Puzzle puzzle_under(Symmetry symmetry, const Board& goal, Rules rules) {
  Puzzle puzzle{goal.shape().tall(), rules, symmetry(goal.shape(), goal.blank())};
  if (goal.is_ordinary()) return puzzle;
  puzzle.classes = classes_under(symmetry, goal);
  puzzle.goal_blank = puzzle.goal().blank();
  return puzzle;
}

// The first that takes an ordinary goal's blank to the highest cell, or gives the least classes.
Symmetry storing_symmetry(const Board& goal) {
  Symmetry best;
  std::optional<Puzzle> least;
  for (const Symmetry symmetry : all_symmetries) {
    if (symmetry(goal.shape()) != goal.shape().tall()) continue;
    Puzzle puzzle = puzzle_under(symmetry, goal, Rules::single);
    if (least && puzzle.classes >= least->classes &&
        !(puzzle.is_ordinary() && puzzle.goal_blank > least->goal_blank))
      continue;
    best = symmetry;
    least = std::move(puzzle);
  }
  return best;
}

}  // namespace

MovablePart::MovablePart(const Board& whole, Rules rules) : goal(whole) {
  if (!whole.has_walls()) return;
  const Shape shape = whole.shape();
  const std::vector<int> distances = Graph(whole, rules).distances_to(ends_of(whole));
  int top = shape.rows - min_side;
  int left = shape.cols - min_side;
  Shape end;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (distances[cell] == unreachable) continue;
    top = std::min(top, shape.row_of(cell));
    left = std::min(left, shape.col_of(cell));
    end = {shape.row_of(cell) + 1, std::max(end.cols, shape.col_of(cell) + 1)};
  }
  const Shape part{std::max(end.rows - top, min_side), std::max(end.cols - left, min_side)};
  corner = shape.cell_at(top, left);
  std::vector<Tile> tiles;
  for (int cell = 0; cell < part.cells(); ++cell) {
    const int own = corner + shape.cell_at(part.row_of(cell), part.col_of(cell));
    tiles.push_back(distances[own] == unreachable ? wall_tile : whole.written(own));
  }
  goal = Board::with_alike(part, renumbered(std::move(tiles), any_tile));
}

Puzzle puzzle_for(const Board& goal, Rules rules) {
  const MovablePart part(goal, rules);
  return puzzle_under(storing_symmetry(part.goal), part.goal, rules);
}

Board shown_goal(const Puzzle& puzzle) {
  const Symmetry widening{puzzle.shape != puzzle.shape.wide()};
  if (!puzzle.is_ordinary()) {
    return Board::with_alike(puzzle.shape.wide(), classes_under(widening, puzzle.goal()));
  }
  return Board::in_order(puzzle.shape.wide(), widening(puzzle.shape, puzzle.goal_blank));
}

std::vector<Puzzle> puzzles_of(Shape shape, Rules rules) {
  std::vector<Puzzle> puzzles;
  for (int blank = shape.cells() - 1; blank >= 0; --blank) {
    const Puzzle puzzle = puzzle_for(Board::in_order(shape.tall(), blank), rules);
    if (puzzle.goal_blank == blank) puzzles.push_back(puzzle);
  }
  return puzzles;
}

Reduction::Reduction(const Board& goal, Rules rules)
    : Reduction(goal, MovablePart(goal, rules), rules) {}

Reduction::Reduction(const Board& goal, const MovablePart& part, Rules rules)
    : Reduction(goal, part, rules, storing_symmetry(part.goal)) {}

std::vector<Reduction> Reduction::all(const Board& goal, Rules rules) {
  const MovablePart part(goal, rules);
  const Puzzle puzzle = puzzle_for(goal, rules);
  std::vector<Reduction> reductions;
  for (const Symmetry symmetry : all_symmetries) {
    if (symmetry(part.goal.shape()) == puzzle.shape &&
        puzzle_under(symmetry, part.goal, rules) == puzzle) {
      reductions.push_back({goal, part, rules, symmetry});
    }
  }
  return reductions;
}

Reduction::Reduction(const Board& goal, const MovablePart& part, Rules rules, Symmetry symmetry)
    : goal_(goal),
      symmetry_(symmetry),
      puzzle_(puzzle_under(symmetry, part.goal, rules)),
      stored_goal_(puzzle_.goal()),
      stored_cell_(goal.shape().cells(), -1),
      own_cell_(puzzle_.shape.cells()),
      stored_tile_(goal.shape().cells() + 1, any_tile) {
  const Shape shape = part.goal.shape();
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const int own = part.corner + goal.shape().cell_at(shape.row_of(cell), shape.col_of(cell));
    stored_cell_[own] = symmetry_(shape, cell);
    own_cell_[stored_cell_[own]] = own;
    const Tile stored = stored_goal_.written(stored_cell_[own]);
    if (goal.written(own) == any_tile && stored != wall_tile) stored_tile_.back() = stored;
  }
  std::ranges::fill(stored_tile_, Tile{stored_tile_.back()});
  stored_tile_[blank_tile] = blank_tile;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const Tile tile = goal.written(own_cell_[cell]);
    if (tile != any_tile && stored_goal_[cell] != wall_tile)
      stored_tile_[tile] = stored_goal_[cell];
  }
}

Board Reduction::to_stored(const Board& board) const {
  assert(board.tiles().size() == stored_cell_.size());
  std::vector<Tile> tiles(own_cell_.size(), wall_tile);
  for (int cell = 0; cell < std::ssize(tiles); ++cell) {
    if (stored_goal_[cell] != wall_tile) tiles[cell] = stored_tile(board[own_cell_[cell]]);
  }
  return Board::with_alike(puzzle_.shape, std::move(tiles));
}

Board Reduction::to_own(const Board& stored) const {
  std::map<Tile, Tile> own_tile;
  for (int cell = 0; cell < std::ssize(own_cell_); ++cell)
    own_tile[stored_goal_.written(cell)] = goal_.written(own_cell_[cell]);
  own_tile[blank_tile] = blank_tile;
  std::vector<Tile> tiles(goal_.tiles().begin(), goal_.tiles().end());
  for (int cell = 0; cell < std::ssize(own_cell_); ++cell) {
    if (stored[cell] != wall_tile)
      tiles[own_cell_[cell]] = own_tile.try_emplace(stored[cell], any_tile).first->second;
  }
  return Board::with_alike(goal_.shape(), std::move(tiles));
}

Path Reduction::to_own(Path stored) const {
  const Symmetry back =
      symmetry_.transpose ? Symmetry{true, symmetry_.flip_cols, symmetry_.flip_rows} : symmetry_;
  for (Move& move : stored) move = back(move);
  return stored;
}

std::vector<StoredMove> Reduction::moves(int blank, const MoveOrder& order) const {
  std::vector<StoredMove> moves;
  if (stored_cell(blank) < 0) return moves;
  const std::vector<Move> stored = legal_moves(stored_goal_, stored_cell(blank), puzzle_.rules);
  for (const Direction direction : order) {
    for (Move move{direction, 1};; ++move.length) {
      const Move image = symmetry_(move);
      const auto bit = std::ranges::find(stored, image) - stored.begin();
      if (bit == std::ssize(stored)) break;
      moves.push_back({move, static_cast<std::int8_t>(cell_step(puzzle_.shape, image.direction)),
                       static_cast<std::uint8_t>(bit < 8 ? 1 << bit : 0)});
    }
  }
  return moves;
}

}  // namespace tilebase
