#include "lookup/puzzle/symmetry.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <map>
#include <utility>

namespace tilebase {
namespace {

constexpr std::array<Symmetry, 8> all_symmetries = [] {
  std::array<Symmetry, 8> all;
  for (int bits = 0; bits < 8; ++bits)
    all[bits] = {(bits & 4) != 0, (bits & 2) != 0, (bits & 1) != 0};
  return all;
}();

// The goal's cells under the symmetry, with its classes numbered as they come. One class is
// any_tile instead: that of a free blank, or else the first of the largest.
std::vector<Tile> classes_under(Symmetry symmetry, const Board& goal) {
  const Shape shape = goal.shape();
  std::vector<Tile> cells(shape.cells());
  std::map<Tile, int> sizes;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    ++sizes[cells[symmetry(shape, cell)] = goal.written(cell)];
  }
  const Tile largest = std::ranges::max(cells, {}, [&](Tile tile) { return sizes[tile]; });
  std::map<Tile, Tile> numbers{{blank_tile, blank_tile},
                               {goal.blank_is_free() ? any_tile : largest, any_tile}};
  for (Tile& tile : cells) {
    tile = numbers.try_emplace(tile, static_cast<Tile>(numbers.size() - 1)).first->second;
  }
  return cells;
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

Puzzle puzzle_for(const Board& goal, Rules rules) {
  return puzzle_under(storing_symmetry(goal), goal, rules);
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
    : Reduction(goal, rules, storing_symmetry(goal)) {}

std::vector<Reduction> Reduction::all(const Board& goal, Rules rules) {
  const Puzzle puzzle = puzzle_for(goal, rules);
  std::vector<Reduction> reductions;
  for (const Symmetry symmetry : all_symmetries) {
    if (symmetry(goal.shape()) == puzzle.shape && puzzle_under(symmetry, goal, rules) == puzzle) {
      reductions.push_back({goal, rules, symmetry});
    }
  }
  return reductions;
}

Reduction::Reduction(const Board& goal, Rules rules, Symmetry symmetry)
    : shape_(goal.shape()),
      symmetry_(symmetry),
      puzzle_(puzzle_under(symmetry, goal, rules)),
      stored_cell_(shape_.cells()) {
  const Board stored_goal = puzzle_.goal();
  Tile unnamed = any_tile;
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    stored_cell_[cell] = symmetry_(shape_, cell);
    if (goal.written(cell) == any_tile) unnamed = stored_goal.written(stored_cell_[cell]);
  }
  stored_tile_.assign(shape_.cells() + 1, unnamed);
  stored_tile_[blank_tile] = blank_tile;
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    if (goal.written(cell) != any_tile) stored_tile_[goal[cell]] = stored_goal[stored_cell_[cell]];
  }
}

Board Reduction::to_stored(const Board& board) const {
  assert(board.shape() == shape_);
  std::vector<Tile> tiles(shape_.cells());
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    tiles[stored_cell_[cell]] = stored_tile(board[cell]);
  }
  return Board::with_alike(puzzle_.shape, std::move(tiles));
}

std::vector<StoredMove> Reduction::moves(int blank, const MoveOrder& order) const {
  const std::vector<Move> stored = legal_moves(puzzle_.shape, stored_cell(blank), puzzle_.rules);
  std::vector<StoredMove> moves;
  for (const Move move : legal_moves(shape_, blank, puzzle_.rules, order)) {
    const Move image = symmetry_(move);
    const auto bit = std::find(stored.begin(), stored.end(), image) - stored.begin();
    moves.push_back({move, static_cast<std::int8_t>(cell_step(puzzle_.shape, image.direction)),
                     static_cast<std::uint8_t>(bit < 8 ? 1 << bit : 0)});
  }
  return moves;
}

}  // namespace tilebase
