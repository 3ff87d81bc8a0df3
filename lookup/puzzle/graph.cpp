#include "lookup/puzzle/graph.hpp"

#include <algorithm>

namespace tilebase {

Graph::Graph(const Board& board, Rules rules) : shape_(board.shape()), first_{0} {
  first_.reserve(cells() + 1);
  neighbours_.reserve(static_cast<std::size_t>(cells()) * 4);
  for (int cell = 0; cell < cells(); ++cell) {
    for (const Direction direction : default_order) {
      if (!is_wall(board[cell]) && board.allows_from(cell, {direction}, rules))
        neighbours_.push_back(cell + cell_step(shape_, direction));
    }
    first_.push_back(static_cast<int>(neighbours_.size()));
  }
}

std::vector<int> Graph::distances_to(std::span<const int> sources) const {
  std::vector<int> distances(cells(), unreachable);
  std::vector<int> queue(sources.begin(), sources.end());
  for (const int source : sources) distances[source] = 0;
  for (std::size_t at = 0; at < queue.size(); ++at) {
    for (const int next : neighbours(queue[at])) {
      if (distances[next] != unreachable) continue;
      distances[next] = distances[queue[at]] + 1;
      queue.push_back(next);
    }
  }
  return distances;
}

Path Graph::route(int from, std::span<const int> distances) const {
  Path path;
  while (distances[from] > 0) {
    const int next =
        std::ranges::min(neighbours(from), {}, [&](int cell) { return distances[cell]; });
    path.push_back(step(from, next));
    from = next;
  }
  return path;
}

std::vector<int> ends_of(const Board& goal) {
  if (!goal.blank_is_free()) return {goal.blank()};
  std::vector<int> cells;
  for (int cell = 0; cell < goal.shape().cells(); ++cell) {
    if (goal.written(cell) == any_tile) cells.push_back(cell);
  }
  return cells;
}

}  // namespace tilebase
