#include "gen/verify/groups.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <numeric>

#include "lookup/puzzle/rank.hpp"

namespace tilebase {
namespace {

constexpr int group_tiles = 8;

}  // namespace

Groups::Groups(const StateGraph& graph)
    : graph_(graph), every_offset_(plane_size(std::min(graph.tiles(), group_tiles))) {
  std::iota(every_offset_.begin(), every_offset_.end(), 0);
}

void Group::go_to(Rank first) {
  assert(first % groups_.size() == 0);
  first_ = first;
  order_ = groups_.graph_.expand(first, neighbours_);
}

Rank Group::stretch_of(int move) const {
  const int until_last_moved = (67 - std::countl_zero(order_ ^ neighbours_[move].order)) / 4;
  return plane_size(groups_.graph_.tiles() - until_last_moved);
}

const GroupOffset* Group::map_of(int move) {
  const int tiles = groups_.graph_.tiles();
  const std::uint64_t after = neighbours_[move].order;
  if (after == order_ || std::countr_zero(after ^ order_) / 4 < tiles - group_tiles) return nullptr;

  // The key is the place that each tile came from, and whether the group's orders are odd.
  const auto tile_at = [](std::uint64_t order, int place) { return order >> 4 * place & 15; };
  std::array<std::uint8_t, 16> place_of{};
  for (int place = 0; place < tiles; ++place) place_of[tile_at(order_, place)] = place;
  std::uint64_t key = tile_at(order_, tiles - 2) > tile_at(order_, tiles - 1) ? 1 : 0;
  for (int place = 0; place < tiles; ++place) key = key << 4 | place_of[tile_at(after, place)];

  const GroupOffset*& known = known_maps_[key];
  if (known != nullptr) return known;
  const std::lock_guard lock(groups_.mutex_);
  std::vector<GroupOffset>& map = groups_.maps_[key];
  if (map.empty()) {
    map.resize(groups_.size());
    by_stretches(move, groups_.every_offset(),
                 [&](GroupOffset offset, Rank neighbour) { map[offset] = neighbour % map.size(); });
  }
  return known = map.data();
}

}  // namespace tilebase
