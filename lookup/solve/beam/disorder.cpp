#include "lookup/solve/beam/disorder.hpp"

#include <algorithm>
#include <cstdlib>

#include "lookup/puzzle/graph.hpp"

namespace tilebase::beam {

bool Disorder::can_measure(const Board& goal) {
  constexpr int most_cells = 1600;  // 20 MB
  std::vector<Tile> named(goal.tiles().begin(), goal.tiles().end());
  std::erase(named, any_tile);
  std::ranges::sort(named);
  return goal.shape().cells() <= most_cells ||
         (!goal.has_walls() && std::ranges::adjacent_find(named) == named.end());
}

Disorder::Disorder(const Board& start, const Board& goal, Rules rules)
    : goal_(goal), rules_(rules), places_(goal.shape().cells()), homes_(cells() + 1) {
  kind_of_.assign(cells(), nobody());
  for (int cell = cells(); cell-- > 0;) {
    if (goal[cell] != blank_tile && goal[cell] < cells())
      kind_of_[goal[cell]] = static_cast<Kind>(cell);
  }
  solved_ = kinds_of(goal);
  tuning_ = tuning_for(mean_steps(start));
  find_runs();
  find_gaps();
}

std::vector<Kind> Disorder::kinds_of(const Board& board) const {
  std::vector<Kind> kinds;
  for (const Tile tile : board.tiles()) kinds.push_back(tile < cells() ? kind_of_[tile] : nobody());
  return kinds;
}

// Through the walls.
double Disorder::mean_steps(const Board& start) const {
  const Shape shape = goal_.shape();
  int steps = 0;
  for (int cell = 0; const Kind kind : kinds_of(start)) {
    if (kind != nobody() && kind != solved_[cell]) {
      steps += std::abs(shape.row_of(cell) - shape.row_of(kind)) +
               std::abs(shape.col_of(cell) - shape.col_of(kind));
    }
    ++cell;
  }
  return 1.0 * steps / std::max<std::ptrdiff_t>(1, cells() - std::ranges::count(solved_, nobody()));
}

void Disorder::find_runs() {
  const Shape shape = goal_.shape();
  for (int cell = 0; cell < cells(); ++cell) {
    for (const Direction way : {Direction::left, Direction::up}) {
      const int axis = way == Direction::left ? 0 : 1;
      const bool goes_on = goal_.allows_from(cell, {way}, Rules::single);
      Run& run = places_[cell].runs[axis];
      run.first = goes_on ? places_[cell + cell_step(shape, way)].runs[axis].first
                          : static_cast<std::int16_t>(cell);
      if (is_wall(goal_[cell])) continue;
      for (int other = cell; other >= run.first; other += cell_step(shape, way))
        places_[other].runs[axis].last = static_cast<std::int16_t>(cell);
    }
  }
}

// The square, in tenths, is partly that of the straight line, since a tile goes more cheaply in a
// zigzag; and it is more if walls make the way longer.
Disorder::Gap Disorder::gap_for(int rows, int cols, int steps) const {
  const int direct = rules_ == Rules::diagonal ? std::max(std::abs(rows), std::abs(cols))
                                               : std::abs(rows) + std::abs(cols);
  steps = std::max(steps, direct);
  const int square = 6 * (rows * rows + cols * cols + steps * steps) - 2 * direct * direct;
  return {steps, steps == 0 ? 0
                            : tuning_.first_step + 16 * (steps - 1) +
                                  static_cast<int>(std::int64_t{tuning_.square} * square / 100)};
}

void Disorder::find_gaps() {
  const Shape shape = goal_.shape();
  const Graph graph(goal_, rules_);
  // With no walls, a gap depends only on the difference of two cells, if rows are twice as wide.
  const int stride = goal_.has_walls() ? shape.cols : 2 * shape.cols;
  const int size = shape.rows * stride;
  for (int cell = 0; cell < cells(); ++cell)
    places_[cell].index = shape.row_of(cell) * stride + shape.col_of(cell);
  const auto add_gaps_to = [&](std::span<const int> ends) {
    const int origin = static_cast<int>(gaps_.size());
    gaps_.resize(origin + size);
    const std::vector<int> steps = graph.distances_to(ends);
    for (int cell = 0; cell < cells(); ++cell) {
      const int end = ends.size() == 1 ? ends.front() : cell;
      gaps_[origin + places_[cell].index] =
          gap_for(shape.row_of(cell) - shape.row_of(end), shape.col_of(cell) - shape.col_of(end),
                  steps[cell]);
    }
    return origin;
  };
  gaps_.resize(goal_.has_walls() ? size : 3 * size);  // nobody's come first, and are all 0
  if (goal_.has_walls()) {
    for (int cell = 0; cell < cells(); ++cell) places_[cell].origin = add_gaps_to({&cell, 1});
  } else {
    for (int rows = 1 - shape.rows; rows < shape.rows; ++rows) {
      for (int cols = 1 - shape.cols; cols < shape.cols; ++cols)
        gaps_[2 * size + rows * stride + cols] = gap_for(rows, cols, 0);
    }
    for (Place& place : places_) place.origin = 2 * size - place.index;
  }

  std::vector<std::vector<int>> cells_of(cells() + 1);  // by kind
  for (int cell = 0; cell < cells(); ++cell) cells_of[solved_[cell]].push_back(cell);
  const std::vector<int> from_end = graph.distances_to(goal_.blank());
  const int farthest = std::max(1, std::ranges::max(from_end));
  for (int kind = 0; kind < cells(); ++kind) {
    if (cells_of[kind].empty()) continue;
    Home& home = homes_[kind];
    const bool is_alone = cells_of[kind].size() == 1;
    home.origin = is_alone ? places_[kind].origin : add_gaps_to(cells_of[kind]);
    home.weight = 24 + tuning_.far_weight * std::max(0, from_end[kind]) / farthest;
    if (is_alone && rules_ != Rules::diagonal)
      home.run = {places_[kind].runs[0].first, places_[kind].runs[1].first};
  }
}

std::int64_t Disorder::measure(const Kind* board) const {
  std::int64_t sum = 0;
  std::int64_t pairs = 0;
  for (int cell = 0; cell < cells(); ++cell) {
    const Home& home = homes_[board[cell]];
    const Gap own = gap(board[cell], cell);
    sum += std::int64_t{home.weight} * own.cost;
    for (const int axis : {0, 1}) {
      if (home.run[axis] == places_[cell].runs[axis].first)
        pairs += conflicts(board, board[cell], cell, axis);
    }
  }
  return sum + tuning_.conflict * pairs / 2;
}

}  // namespace tilebase::beam
