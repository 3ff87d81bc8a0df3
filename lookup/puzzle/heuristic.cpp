#include "lookup/puzzle/heuristic.hpp"

#include <algorithm>
#include <cstdlib>

namespace tilebase {

Estimator::Estimator(const Board& goal, Rules rules, Heuristic heuristic)
    : shape_(goal.shape()),
      rules_(rules),
      heuristic_(heuristic),
      counts_conflicts_(heuristic == Heuristic::linear_conflict && rules != Rules::diagonal),
      home_(shape_.cells()) {
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    place_.push_back({shape_.row_of(cell), shape_.col_of(cell)});
    home_[goal[cell]] = place_.back();
  }
}

Estimator::Steps Estimator::steps_of(Tile tile, int cell) const {
  const Steps steps{std::abs(place_[cell].col - home_[tile].col),
                    std::abs(place_[cell].row - home_[tile].row)};
  if (heuristic_ == Heuristic::misplaced) return {steps.across + steps.down > 0 ? 1 : 0, 0};
  return rules_ == Rules::diagonal ? Steps{std::max(steps.across, steps.down), 0} : steps;
}

// Of the tiles that are in their own row or column, those outside a longest run in order must
// leave.
int Estimator::leavers(const Board& board, bool of_row, int line) const {
  std::array<int, max_side> run_ends;
  int longest = 0;
  int residents = 0;
  for (int along = 0; along < (of_row ? shape_.cols : shape_.rows); ++along) {
    const Tile tile = board[of_row ? shape_.cell_at(line, along) : shape_.cell_at(along, line)];
    const Place home = home_[tile];
    if (tile == blank_tile || (of_row ? home.row : home.col) != line) continue;
    ++residents;
    const int wanted = of_row ? home.col : home.row;
    int length = longest;
    while (length > 0 && run_ends[length - 1] > wanted) --length;
    run_ends[length] = wanted;
    longest = std::max(longest, length + 1);
  }
  return residents - longest;
}

Estimator::Steps Estimator::measure(const Board& board) const {
  Steps sum;
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    if (board[cell] == blank_tile) continue;
    const Steps steps = steps_of(board[cell], cell);
    sum.across += steps.across;
    sum.down += steps.down;
  }
  if (!counts_conflicts_) return sum;
  for (int row = 0; row < shape_.rows; ++row) sum.down += 2 * leavers(board, true, row);
  for (int col = 0; col < shape_.cols; ++col) sum.across += 2 * leavers(board, false, col);
  return sum;
}

int Estimator::moves(Steps steps) const {
  if (rules_ != Rules::multi) return steps.across + steps.down;
  const auto slides = [](int count, int side) { return (count + side - 2) / (side - 1); };
  if (heuristic_ == Heuristic::misplaced) {
    return slides(steps.across, std::max(shape_.rows, shape_.cols));
  }
  return slides(steps.across, shape_.cols) + slides(steps.down, shape_.rows);
}

void Estimator::apply(Move move, Board& board, Steps& steps) const {
  const Move step{move.direction, 1};
  const bool vertical = col_step(move.direction) == 0;
  for (int slid = 0; slid < move.length; ++slid) {
    const int to = board.blank();
    const int from = to + cell_step(shape_, move.direction);
    const Tile tile = board[from];
    const Steps before = steps_of(tile, from);
    const Steps after = steps_of(tile, to);
    steps.across += after.across - before.across;
    steps.down += after.down - before.down;
    // Conflicts change only in the tile's own line, and only as it enters or leaves.
    const int line = vertical ? home_[tile].row : home_[tile].col;
    const bool crosses = counts_conflicts_ && (vertical ? before.down + after.down == 1
                                                        : before.across + after.across == 1);
    int& sum = vertical ? steps.down : steps.across;
    if (crosses) sum -= 2 * leavers(board, vertical, line);
    board.apply_unchecked(step);
    if (crosses) sum += 2 * leavers(board, vertical, line);
  }
}

}  // namespace tilebase
