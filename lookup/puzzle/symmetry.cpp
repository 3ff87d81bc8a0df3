#include "lookup/puzzle/symmetry.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

namespace tilebase {
namespace {

constexpr std::array<Symmetry, 8> all_symmetries = [] {
  std::array<Symmetry, 8> all;
  for (int bits = 0; bits < 8; ++bits)
    all[bits] = {(bits & 4) != 0, (bits & 2) != 0, (bits & 1) != 0};
  return all;
}();

// The first symmetry that makes the board tall and takes the blank to the highest cell it can.
Symmetry storing_symmetry(Shape shape, int blank) {
  Symmetry best;
  int best_cell = -1;
  for (const Symmetry symmetry : all_symmetries) {
    if (symmetry(shape) != shape.tall() || symmetry(shape, blank) <= best_cell) continue;
    best = symmetry;
    best_cell = symmetry(shape, blank);
  }
  return best;
}

Puzzle stored_puzzle(Shape shape, int blank, Rules rules) {
  return {shape.tall(), rules, storing_symmetry(shape, blank)(shape, blank)};
}

}  // namespace

Puzzle puzzle_for(const Board& goal, Rules rules) {
  return stored_puzzle(goal.shape(), goal.blank(), rules);
}

Board shown_goal(const Puzzle& puzzle) {
  const Symmetry widening{puzzle.shape != puzzle.shape.wide()};
  return Board::in_order(puzzle.shape.wide(), widening(puzzle.shape, puzzle.goal_blank));
}

std::vector<Puzzle> puzzles_of(Shape shape, Rules rules) {
  std::vector<Puzzle> puzzles;
  for (int blank = shape.cells() - 1; blank >= 0; --blank) {
    const Puzzle puzzle = stored_puzzle(shape.tall(), blank, rules);
    if (puzzle.goal_blank == blank) puzzles.push_back(puzzle);
  }
  return puzzles;
}

Reduction::Reduction(const Board& goal, Rules rules)
    : Reduction(goal, rules, storing_symmetry(goal.shape(), goal.blank())) {}

std::vector<Reduction> Reduction::all(const Board& goal, Rules rules) {
  const Puzzle puzzle = puzzle_for(goal, rules);
  std::vector<Reduction> reductions;
  for (const Symmetry symmetry : all_symmetries) {
    if (symmetry(goal.shape()) == puzzle.shape &&
        symmetry(goal.shape(), goal.blank()) == puzzle.goal_blank) {
      reductions.push_back({goal, rules, symmetry});
    }
  }
  return reductions;
}

Reduction::Reduction(const Board& goal, Rules rules, Symmetry symmetry)
    : shape_(goal.shape()),
      symmetry_(symmetry),
      puzzle_(puzzle_for(goal, rules)),
      stored_cell_(shape_.cells()),
      stored_tile_(shape_.cells()) {
  const Board stored_goal = puzzle_.goal();
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    stored_cell_[cell] = symmetry_(shape_, cell);
    stored_tile_[goal[cell]] = stored_goal[stored_cell_[cell]];
  }
}

Board Reduction::to_stored(const Board& board) const {
  assert(board.shape() == shape_);
  std::vector<Tile> tiles(shape_.cells());
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    tiles[stored_cell_[cell]] = stored_tile_[board[cell]];
  }
  return {puzzle_.shape, std::move(tiles)};
}

std::vector<StoredMove> Reduction::moves(int blank, const MoveOrder& order) const {
  const std::vector<Move> stored = legal_moves(puzzle_.shape, stored_cell(blank), puzzle_.rules);
  std::vector<StoredMove> moves;
  for (const Move move : legal_moves(shape_, blank, puzzle_.rules, order)) {
    const Move image = symmetry_(move);
    const auto bit = std::find(stored.begin(), stored.end(), image) - stored.begin();
    moves.push_back({move, static_cast<std::int8_t>(cell_step(puzzle_.shape, image.direction)),
                     static_cast<std::uint8_t>(1 << bit)});
  }
  return moves;
}

}  // namespace tilebase
