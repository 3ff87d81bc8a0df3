#include "lookup/puzzle/heuristic.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <deque>
#include <numbers>

#include "lookup/puzzle/graph.hpp"

namespace tilebase {
namespace {

// For each cell, the fewest steps that `counts` on any route to one of `ends`. Where there is no
// route, it is the number of cells.
template <class Counts>
std::vector<int> fewest_steps(const Graph& graph, std::span<const int> ends, const Counts& counts) {
  std::vector<int> steps(graph.cells(), graph.cells());
  std::deque<int> queue(ends.begin(), ends.end());
  for (const int end : ends) steps[end] = 0;
  while (!queue.empty()) {
    const int cell = queue.front();
    queue.pop_front();
    for (const int next : graph.neighbours(cell)) {
      const int more = counts(cell, next) ? 1 : 0;
      if (steps[cell] + more >= steps[next]) continue;
      steps[next] = steps[cell] + more;
      more == 0 ? queue.push_front(next) : queue.push_back(next);
    }
  }
  return steps;
}

}  // namespace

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
    const bool is_right = col == shape_.cols - 1;
    const bool is_bottom = row == shape_.rows - 1;
    clockwise_.push_back(row == 0 && !is_right    ? cell + 1
                         : is_right && !is_bottom ? cell + shape_.cols
                         : is_bottom && col > 0   ? cell - 1
                         : col == 0               ? cell - shape_.cols
                                                  : -1);
  }
  find_stretches();
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    if (is_wall(goal_[cell])) continue;
    const auto [row, col] = place_[cell];
    Home& home = home_[std::min<int>(goal_[cell], shape_.cells())];
    const bool is_first = home.last.row < 0;
    home = {goal_[cell],
            {std::min(home.first.row, row), std::min(home.first.col, col)},
            {row, std::max(home.last.col, col)},
            is_first ? place_[cell] : Place{-1, -1},
            is_first ? stretch_[cell] : Place{-1, -1}};
    int& next = clockwise_[cell];
    while (next >= 0 && is_wall(goal_[next])) next = clockwise_[next];
  }
  if (goal.has_walls() && shape_.cells() <= max_cells_round_walls) find_ways(goal);
  for (Home& home : home_) {
    if (home.kind == any_tile) home = home_.back();
  }
}

// A stretch is numbered by the column or the row where it starts, times max_side, plus its line.
void Estimator::find_stretches() {
  constexpr Place none{-2, -2};
  stretch_.reserve(shape_.cells());
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    const auto [row, col] = place_[cell];
    const Place left = col > 0 ? stretch_[cell - 1] : none;
    const Place above = row > 0 ? stretch_[cell - shape_.cols] : none;
    const Place own{left.row >= 0 ? left.row : col * max_side + row,
                    above.col >= 0 ? above.col : row * max_side + col};
    stretch_.push_back(is_wall(goal_[cell]) ? none : own);
    if (is_wall(goal_[cell])) continue;
    longest_slide_.across = std::max(longest_slide_.across, col - own.row / max_side);
    longest_slide_.down = std::max(longest_slide_.down, row - own.col / max_side);
  }
}

void Estimator::find_ways(const Board& goal) {
  const Graph graph(goal, rules_);
  const bool are_apart = rules_ == Rules::multi || heuristic_ == Heuristic::euclidean;
  const auto goes_across = [&](int from, int to) { return place_[from].col != place_[to].col; };
  const auto goes_down = [&](int from, int to) { return place_[from].row != place_[to].row; };
  std::vector<std::vector<int>> ends(home_.size());
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    if (!is_wall(goal_[cell])) ends[std::min<int>(goal_[cell], shape_.cells())].push_back(cell);
  }
  for (std::size_t kind = 0; kind < home_.size(); ++kind) {
    if (ends[kind].empty()) continue;
    home_[kind].ways = static_cast<int>(ways_.size());
    const std::vector<int> across = fewest_steps(
        graph, ends[kind], [&](int from, int to) { return !are_apart || goes_across(from, to); });
    const std::vector<int> down =
        are_apart ? fewest_steps(graph, ends[kind], goes_down) : std::vector(across.size(), 0);
    for (std::size_t cell = 0; cell < across.size(); ++cell) {
      ways_.push_back(
          {static_cast<std::int16_t>(across[cell]), static_cast<std::int16_t>(down[cell])});
    }
  }
}

bool Estimator::all_belong(std::span<const Tile> tiles) const {
  return std::ranges::equal(tiles, goal_, {},
                            [&](Tile tile) { return is_wall(tile) ? tile : home_of(tile).kind; });
}

Estimator::Steps Estimator::gap(Tile tile, int cell) const {
  const auto [row, col] = place_[cell];
  const Home& home = home_of(tile);
  if (!ways_.empty()) return {ways_[home.ways + cell].across, ways_[home.ways + cell].down};
  return {std::max({0, home.first.col - col, col - home.last.col}),
          std::max({0, home.first.row - row, row - home.last.row})};
}

// Divided by the most that one move can take off their sum.
double Estimator::straight_lines(std::span<const Tile> tiles) const {
  double sum = 0;
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    if (!counts(tiles[cell])) continue;
    const auto [across, down] = gap(tiles[cell], cell);
    sum += std::sqrt(across * across + down * down);
  }
  if (rules_ == Rules::multi) sum /= std::max(longest_slide_.across, longest_slide_.down);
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
    if (!counts(tiles[cell])) continue;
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
    const int cell = of_row ? shape_.cell_at(line, along) : shape_.cell_at(along, line);
    const Home& home = home_of(tiles[cell]);
    const bool is_in_own_stretch =
        of_row ? home.stretch.row == stretch_[cell].row : home.stretch.col == stretch_[cell].col;
    if (tiles[cell] == blank_tile || !is_in_own_stretch) continue;
    const int wanted = of_row ? home.only.col : home.only.row;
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
  const auto slides = [](int count, int longest) { return (count + longest - 1) / longest; };
  const auto [across, down] = longest_slide_;
  if (heuristic_ == Heuristic::misplaced) return slides(steps.across, std::max(across, down));
  return slides(steps.across, across) + slides(steps.down, down);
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
    // Conflicts change only in the tile's own stretch, and only as it enters or leaves.
    const Home& home = home_of(tile);
    const int line = vertical ? home.only.row : home.only.col;
    const auto is_own = [&](int cell) {
      return vertical ? stretch_[cell].row == home.stretch.row
                      : stretch_[cell].col == home.stretch.col;
    };
    const bool crosses = counts_conflicts_ && (is_own(from) || is_own(to));
    int& sum = vertical ? steps.down : steps.across;
    if (crosses) sum -= detours(board.tiles(), vertical, line);
    board.apply_unchecked(step);
    if (crosses) sum += detours(board.tiles(), vertical, line);
  }
}

}  // namespace tilebase
