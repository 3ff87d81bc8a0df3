#include "gen/analysis/packed_estimator.hpp"

#include <bit>

#include "gen/plan/limits.hpp"

namespace tilebase {

PackedEstimator::PackedEstimator(const Board& goal, Rules rules, Heuristic heuristic) {
  const Shape shape = goal.shape();
  visiting_limit.require("an audit", shape);
  const Estimator estimator(goal, rules, heuristic);
  terms_.resize(shape.cells());
  for (const Tile tile : goal.tiles()) {
    for (int cell = 0; cell < shape.cells() && estimator.counts(tile); ++cell) {
      const auto [across, down] = estimator.steps_of(tile, cell);
      terms_[cell][tile].steps = across + down * down_unit;
    }
  }
  if (estimator.counts_conflicts()) {
    for (int row = 0; row < shape.rows; ++row) add_line(estimator, goal, true, row);
    for (int col = 0; col < shape.cols; ++col) add_line(estimator, goal, false, col);
  }
  for (int steps = 0; steps < down_unit * down_unit; ++steps) {
    moves_.push_back(estimator.moves({steps % down_unit, steps / down_unit}));
  }
}

void PackedEstimator::add_line(const Estimator& estimator, const Board& goal, bool of_row,
                               int line) {
  const Shape shape = goal.shape();
  const int length = of_row ? shape.cols : shape.rows;
  const int shift = lines_.empty() ? 0 : lines_.back().shift + std::popcount(lines_.back().mask);
  std::vector<int> cells(length);
  std::vector<Tile> tile_of_digit{blank_tile};
  for (int along = 0; along < length; ++along) {
    cells[along] = of_row ? shape.cell_at(line, along) : shape.cell_at(along, line);
    tile_of_digit.push_back(goal[cells[along]]);
  }
  std::uint64_t codes = 1;
  for (const int cell : cells) {
    for (int digit = 1; digit <= length; ++digit) {
      terms_[cell][tile_of_digit[digit]].codes += digit * codes << shift;
    }
    codes *= length + 1;
  }
  Line& added = lines_.emplace_back(Line{shift, std::bit_ceil(codes) - 1, {}});
  std::vector<Tile> tiles(shape.cells());
  for (std::uint32_t code = 0; code < codes; ++code) {
    std::uint32_t digits = code;
    for (const int cell : cells) {
      tiles[cell] = tile_of_digit[digits % (length + 1)];
      digits /= length + 1;
    }
    added.detours.push_back(estimator.detours(tiles, of_row, line) * (of_row ? down_unit : 1));
  }
}

}  // namespace tilebase
