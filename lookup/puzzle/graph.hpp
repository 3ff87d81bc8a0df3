// A board as a graph: its open cells, and the steps that the blank can take between them.
#pragma once

#include <span>
#include <vector>

#include "tilebase/lookup/board.hpp"

namespace tilebase {

inline constexpr int unreachable = -1;

class Graph {
 public:
  // Only the board's walls matter. Under multi rules, a step is a slide of one tile.
  Graph(const Board& board, Rules rules);

  Shape shape() const { return shape_; }
  int cells() const { return shape_.cells(); }

  // In the default order. A wall has none.
  std::span<const int> neighbours(int cell) const {
    return {neighbours_.data() + first_[cell], neighbours_.data() + first_[cell + 1]};
  }

  // The move of a blank between two neighbours.
  Move step(int from, int to) const {
    return {direction_of(shape_.row_of(to) - shape_.row_of(from),
                         shape_.col_of(to) - shape_.col_of(from))};
  }

  // For each cell, the steps to the nearest of those, or `unreachable`.
  std::vector<int> distances_to(std::span<const int> sources) const;
  std::vector<int> distances_to(int source) const { return distances_to({&source, 1}); }

  // A shortest path for a blank in that cell, given distances_to its end. It must be reachable.
  Path route(int from, std::span<const int> distances) const;

 private:
  Shape shape_;
  std::vector<int> first_;
  std::vector<int> neighbours_;
};

// The cells where the goal's blank may end.
std::vector<int> ends_of(const Board& goal);

}  // namespace tilebase
