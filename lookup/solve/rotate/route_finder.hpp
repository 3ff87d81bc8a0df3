// Many short breadth-first searches on one graph, each costing only the cells that it meets.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "lookup/puzzle/graph.hpp"

namespace tilebase::rotation {

class RouteFinder {
 public:
  explicit RouteFinder(const Graph& graph) : graph_(graph), marks_(graph.cells()) {}

  // The cells after `from` on a shortest route to an end. There must be one, through cells
  // that it may enter.
  std::vector<int> find(int from, const auto& may_enter, const auto& is_end) {
    marks_[from] = {++search_, from};
    queue_.assign(1, from);
    std::size_t at = 0;
    for (; !is_end(queue_.at(at)); ++at) {
      for (const int next : graph_.neighbours(queue_[at])) {
        if (marks_[next].search == search_ || !may_enter(next)) continue;
        marks_[next] = {search_, queue_[at]};
        queue_.push_back(next);
      }
    }
    std::vector<int> route;
    for (int cell = queue_[at]; cell != from; cell = marks_[cell].parent) route.push_back(cell);
    std::ranges::reverse(route);
    return route;
  }

 private:
  struct Mark {
    std::uint32_t search = 0;
    int parent = 0;
  };

  const Graph& graph_;
  std::uint32_t search_ = 0;
  std::vector<Mark> marks_;
  std::vector<int> queue_;
};

}  // namespace tilebase::rotation
