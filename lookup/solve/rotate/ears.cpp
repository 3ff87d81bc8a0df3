#include "lookup/solve/rotate/ears.hpp"

#include <algorithm>
#include <utility>

#include "lookup/solve/rotate/route_finder.hpp"

namespace tilebase::rotation {
namespace {

// Where two branches of a breadth-first search meet, they make a cycle. One that passes a cell
// twice holds a shorter one, which another root finds.
std::vector<int> shortest_cycle(const Graph& graph, const Room& room,
                                const std::vector<bool>& is_in_room) {
  const bool is_odd = room.kind == Room::Kind::odd;
  std::vector<int> best;
  std::vector<int> depths(graph.cells(), unreachable);
  std::vector<int> parents(graph.cells());
  for (const int root : room.cells) {
    std::vector<int> queue{root};
    depths[root] = 0;
    for (std::size_t at = 0; at < queue.size(); ++at) {
      const int cell = queue[at];
      if (!best.empty() && 2 * depths[cell] + (is_odd ? 1 : 2) >= std::ssize(best)) break;
      for (const int next : graph.neighbours(cell)) {
        if (!is_in_room[next]) continue;
        if (depths[next] == unreachable) {
          depths[next] = depths[cell] + 1;
          parents[next] = cell;
          queue.push_back(next);
        } else if (depths[next] == depths[cell] + (is_odd ? 0 : 1)) {
          best.clear();
          for (int up = cell; up != root; up = parents[up]) best.push_back(up);
          best.push_back(root);
          std::ranges::reverse(best);
          for (int up = next; up != root; up = parents[up]) best.push_back(up);
        }
      }
    }
    for (const int cell : queue) depths[cell] = unreachable;
  }
  return best;
}

}  // namespace

Ears ears_of(const Graph& graph, const Room& room) {
  std::vector<bool> is_in_room(graph.cells());
  for (const int cell : room.cells) is_in_room[cell] = true;
  Ears found{shortest_cycle(graph, room, is_in_room), {}};
  std::vector<bool> is_added(graph.cells());
  std::vector<int> added = found.cycle;
  for (const int cell : added) is_added[cell] = true;
  RouteFinder finder(graph);
  for (std::size_t at = 0; at < added.size(); ++at) {
    const int from = added[at];
    for (const int first : graph.neighbours(from)) {
      if (!is_in_room[first] || is_added[first]) continue;
      std::vector<int> cells = finder.find(
          first, [&](int next) { return is_in_room[next] && next != from; },
          [&](int cell) { return is_added[cell]; });
      const int to = cells.back();
      cells.pop_back();
      cells.insert(cells.begin(), first);
      for (const int cell : cells) is_added[added.emplace_back(cell)] = true;
      found.ears.push_back({from, std::move(cells), to});
    }
  }
  return found;
}

}  // namespace tilebase::rotation
