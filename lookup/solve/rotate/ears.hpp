// An ear decomposition: a room as a cycle, and paths that are added to it one after another. Each
// joins two different cells that are there already, so the cells so far are always 2-connected.
#pragma once

#include <vector>

#include "lookup/puzzle/rooms.hpp"

namespace tilebase::rotation {

struct Ear {
  int from = 0;
  std::vector<int> cells;  // between the two, the first beside `from`
  int to = 0;
};

struct Ears {
  std::vector<int> cycle;  // a shortest one; in an odd room, a shortest of odd length
  std::vector<Ear> ears;   // the nearest first; none is empty
};

// The room must be even or odd, and so has an ear.
Ears ears_of(const Graph& graph, const Room& room);

}  // namespace tilebase::rotation
