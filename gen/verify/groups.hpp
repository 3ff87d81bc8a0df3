// The neighbours of many states at once.
//
// The plain way is to unrank each state, move, and rank. But ranks follow the dictionary order of
// the tiles, so within a group, the states that differ only in their last eight tiles:
//
//   - neighbours are consecutive for as long as only tiles after the last one moved differ;
//   - a move among those eight alone takes the same offsets to the same offsets in every group.
//
// So the plain way is needed only once a stretch, and its results for the second kind are kept.
#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "gen/verify/graph.hpp"

namespace tilebase {

using GroupOffset = std::uint16_t;

// What the threads of one proof share.
class Groups {
 public:
  explicit Groups(const StateGraph& graph);

  const StateGraph& graph() const { return graph_; }
  Rank size() const { return every_offset_.size(); }
  std::span<const GroupOffset> every_offset() const { return every_offset_; }

 private:
  friend class Group;

  const StateGraph& graph_;
  std::vector<GroupOffset> every_offset_;
  std::mutex mutex_;
  std::unordered_map<std::uint64_t, std::vector<GroupOffset>> maps_;  // by what a move does
};

// One group at a time, for one thread.
class Group {
 public:
  explicit Group(Groups& groups) : groups_(groups) {}

  // `first` is a multiple of the groups' size.
  void go_to(Rank first);

  int moves() const { return static_cast<int>(neighbours_.size()); }

  // Calls visit(offset, neighbour's rank) for each of these offsets, which must ascend.
  void across(int move, std::span<const GroupOffset> offsets, auto visit) {
    const GroupOffset* const map = map_of(move);
    if (map == nullptr) return by_stretches(move, offsets, visit);
    const Rank base = neighbours_[move].rank - map[0];
#pragma GCC unroll 4
    for (const GroupOffset offset : offsets) visit(offset, base + map[offset]);
  }

 private:
  Rank stretch_of(int move) const;
  const GroupOffset* map_of(int move);

  void by_stretches(int move, std::span<const GroupOffset> offsets, auto visit) const {
    const Rank stretch = stretch_of(move);
    for (const GroupOffset *at = offsets.data(), *const last = at + offsets.size(); at != last;) {
      const Rank end = (*at / stretch + 1) * stretch;
      const Rank base = *at < stretch ? neighbours_[move].rank
                                      : groups_.graph_.neighbour(first_ + *at, move) - *at;
      for (; at != last && *at < end; ++at) visit(*at, base + *at);
    }
  }

  Groups& groups_;
  Rank first_ = 0;
  std::uint64_t order_ = 0;  // the first state's, as are the neighbours
  std::vector<StateGraph::Node> neighbours_;
  std::unordered_map<std::uint64_t, const GroupOffset*> known_maps_;  // spares the lock
};

}  // namespace tilebase
