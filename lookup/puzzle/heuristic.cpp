#include "lookup/puzzle/heuristic.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <numbers>

namespace tilebase {

Estimator::Estimator(const Board& goal, Rules rules, Heuristic heuristic)
    : shape_(goal.shape()),
      rules_(rules),
      heuristic_(heuristic),
      counts_conflicts_(rules != Rules::diagonal &&
                        (heuristic == Heuristic::linear_conflict ||
                         heuristic == Heuristic::linear_conflict_pairs)),
      is_ordinary_(goal.is_ordinary()),
      home_(shape_.cells() + 1) {
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    place_.push_back({shape_.row_of(cell), shape_.col_of(cell)});
    goal_.push_back(goal.written(cell));
    const auto [row, col] = place_.back();
    Home& home = home_[std::min<int>(goal_.back(), shape_.cells())];
    home = {goal_.back(),
            {std::min(home.first.row, row), std::min(home.first.col, col)},
            {row, std::max(home.last.col, col)},
            home.last.row < 0 ? place_.back() : Place{-1, -1}};
    const bool is_right = col == shape_.cols - 1;
    const bool is_bottom = row == shape_.rows - 1;
    clockwise_.push_back(row == 0 && !is_right    ? cell + 1
                         : is_right && !is_bottom ? cell + shape_.cols
                         : is_bottom && col > 0   ? cell - 1
                         : col == 0               ? cell - shape_.cols
                                                  : -1);
  }
  for (Home& home : home_) {
    if (home.kind == any_tile) home = home_.back();
  }
}

bool Estimator::all_belong(std::span<const Tile> tiles) const {
  return std::ranges::equal(tiles, goal_, {}, [&](Tile tile) { return home_of(tile).kind; });
}

Estimator::Steps Estimator::gap(Tile tile, int cell) const {
  const auto [row, col] = place_[cell];
  const Home& home = home_of(tile);
  return {std::max({0, home.first.col - col, col - home.last.col}),
          std::max({0, home.first.row - row, row - home.last.row})};
}

// Divided by the most that one move can take off their sum.
double Estimator::straight_lines(std::span<const Tile> tiles) const {
  double sum = 0;
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    if (tiles[cell] == blank_tile) continue;
    const auto [across, down] = gap(tiles[cell], cell);
    sum += std::sqrt(across * across + down * down);
  }
  if (rules_ == Rules::multi) sum /= std::max(shape_.rows, shape_.cols) - 1;
  if (rules_ == Rules::diagonal) sum /= std::numbers::sqrt2;
  // So that equal sums tie, in whatever order they were added.
  constexpr double grain = 1 << 20;
  return std::round(sum * grain) / grain;
}

// 2 for each tile on the border that is not followed by what follows it in the goal, and 1 for each
// other that is out of place: inside, or one of several alike. With the blank in the centre of a
// 3x3 goal, this is Nilsson's.
int Estimator::sequence_score(std::span<const Tile> tiles) const {
  int score = 0;
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    if (tiles[cell] == blank_tile) continue;
    const Place home = home_of(tiles[cell]).only;
    const int next = clockwise_[cell];
    if (next < 0 || home.row < 0) {
      score += belongs(tiles[cell], cell) ? 0 : 1;
    } else {
      const int after_home = clockwise_[shape_.cell_at(home.row, home.col)];
      score += after_home >= 0 && belongs(tiles[next], after_home) ? 0 : 2;
    }
  }
  return score;
}

Estimator::Steps Estimator::steps_of(Tile tile, int cell) const {
  if (heuristic_ == Heuristic::misplaced) return {belongs(tile, cell) ? 0 : 1, 0};
  const Steps steps = gap(tile, cell);
  // Within its rectangle, a tile may still have a step to make. Multi rules must know which way.
  if (!is_ordinary_ && rules_ != Rules::multi && steps.across + steps.down == 0) {
    return {belongs(tile, cell) ? 0 : 1, 0};
  }
  return rules_ == Rules::diagonal ? Steps{std::max(steps.across, steps.down), 0} : steps;
}

// Of the tiles that are in their own line, those outside a longest run in order must leave it.
// homes[i] is the least home on which a run of i + 1 tiles ends; for pairs, it has all so far.
int Estimator::detours(std::span<const Tile> tiles, bool of_row, int line) const {
  std::array<int, max_side> homes;
  int size = 0;
  int conflicts = 0;
  for (int along = 0; along < (of_row ? shape_.cols : shape_.rows); ++along) {
    const Tile tile = tiles[of_row ? shape_.cell_at(line, along) : shape_.cell_at(along, line)];
    const Place home = home_of(tile).only;
    if (tile == blank_tile || (of_row ? home.row : home.col) != line) continue;
    const int wanted = of_row ? home.col : home.row;
    int at = size;
    while (at > 0 && homes[at - 1] > wanted) --at;
    if (heuristic_ == Heuristic::linear_conflict_pairs) {
      conflicts += size - at;
      for (int later = size++; later > at; --later) homes[later] = homes[later - 1];
    } else {
      conflicts += at < size ? 1 : 0;
      size = std::max(size, at + 1);
    }
    homes[at] = wanted;
  }
  return 2 * conflicts;
}

Estimator::Steps Estimator::measure(const Board& board) const {
  Steps sum;
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    if (!counts(board[cell])) continue;
    const Steps steps = steps_of(board[cell], cell);
    sum.across += steps.across;
    sum.down += steps.down;
  }
  if (!counts_conflicts_) return sum;
  for (int row = 0; row < shape_.rows; ++row) sum.down += detours(board.tiles(), true, row);
  for (int col = 0; col < shape_.cols; ++col) sum.across += detours(board.tiles(), false, col);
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
  assert(!counts(blank_tile));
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
    const int line = vertical ? home_of(tile).only.row : home_of(tile).only.col;
    const bool crosses =
        counts_conflicts_ && line >= 0 &&
        (vertical ? before.down + after.down == 1 : before.across + after.across == 1);
    int& sum = vertical ? steps.down : steps.across;
    if (crosses) sum -= detours(board.tiles(), vertical, line);
    board.apply_unchecked(step);
    if (crosses) sum += detours(board.tiles(), vertical, line);
  }
}

}  // namespace tilebase
