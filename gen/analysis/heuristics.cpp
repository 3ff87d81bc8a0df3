#include "gen/analysis/heuristics.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "gen/analysis/limits.hpp"

namespace tilebase {
namespace {

// The pairs of a line's own tiles that are out of order, or else the fewest that must leave it.
int conflicts_in(std::size_t code, int length, bool by_pairs) {
  std::array<std::size_t, visiting_limit.cells> homes{};
  std::array<int, visiting_limit.cells> longest_to{};
  int residents = 0;
  int pairs = 0;
  int longest = 0;
  for (; code != 0; code /= length + 1) {
    const std::size_t home = code % (length + 1);
    if (home == 0) continue;
    int before = 0;
    for (int other = 0; other < residents; ++other) {
      if (homes[other] > home) ++pairs;
      if (homes[other] < home) before = std::max(before, longest_to[other]);
    }
    homes[residents] = home;
    longest_to[residents++] = before + 1;
    longest = std::max(longest, before + 1);
  }
  return by_pairs ? pairs : residents - longest;
}

}  // namespace

PackedEstimator::PackedEstimator(const Board& goal, Rules rules, BuiltInHeuristic heuristic) {
  const Shape shape = goal.shape();
  visiting_limit.require("an audit", shape);
  const bool misplaced = heuristic == BuiltInHeuristic::misplaced;
  terms_.resize(shape.cells());
  for (int home = 0; home < shape.cells(); ++home) {
    if (home == goal.blank() && heuristic != BuiltInHeuristic::manhattan_blank) continue;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      const int across = std::abs(shape.col_of(cell) - shape.col_of(home));
      const int down = std::abs(shape.row_of(cell) - shape.row_of(home));
      const int steps =
          rules == Rules::diagonal ? std::max(across, down) : across + down * down_unit;
      terms_[cell][goal[home]].steps = misplaced ? std::min(steps, 1) : steps;
    }
  }
  const bool by_pairs = heuristic == BuiltInHeuristic::linear_conflict_pairs;
  if (rules != Rules::diagonal && (by_pairs || heuristic == BuiltInHeuristic::linear_conflict)) {
    for (int row = 0; row < shape.rows; ++row) {
      add_line(goal, shape.cell_at(row, 0), 1, shape.cols, down_unit, by_pairs);
    }
    for (int col = 0; col < shape.cols; ++col) {
      add_line(goal, col, shape.cols, shape.rows, 1, by_pairs);
    }
  }
  const Estimator estimator(goal, rules, misplaced ? Heuristic::misplaced : Heuristic::manhattan);
  for (int steps = 0; steps < down_unit * down_unit; ++steps) {
    moves_.push_back(estimator.moves({steps % down_unit, steps / down_unit}));
  }
}

void PackedEstimator::add_line(const Board& goal, int first_cell, int stride, int length, int unit,
                               bool by_pairs) {
  const int shift = lines_.empty() ? 0 : lines_.back().shift + std::popcount(lines_.back().mask);
  std::uint64_t codes = 1;
  for (int along = 0; along < length; ++along, codes *= length + 1) {
    for (int home = 0; home < length; ++home) {
      const Tile tile = goal[first_cell + home * stride];
      if (tile == blank_tile) continue;
      terms_[first_cell + along * stride][tile].codes += (home + 1) * codes << shift;
    }
  }
  Line& line = lines_.emplace_back(Line{shift, std::bit_ceil(codes) - 1, {}});
  for (std::uint64_t code = 0; code < codes; ++code) {
    line.penalties.push_back(2 * unit * conflicts_in(code, length, by_pairs));
  }
}

}  // namespace tilebase
