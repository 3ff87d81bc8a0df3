// The paths to a beam's boards, as a tree whose dead branches are cleared now and then.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "tilebase/lookup/move.hpp"

namespace tilebase::beam {

class Trails {
 public:
  using Trail = std::uint32_t;
  static constexpr Trail empty = 0;

  Trail extended(Trail trail, Move move) {
    Link& link = links_.emplace_back();
    link.before = trail;
    link.move = move;
    return static_cast<Trail>(links_.size() - 1);
  }

  Path path(Trail trail) const {
    Path moves;
    for (; trail != empty; trail = links_[trail].before) moves.push_back(links_[trail].move);
    std::ranges::reverse(moves);
    return moves;
  }

  // If enough has been added since the last time, keeps only the nodes' trails, and renumbers them.
  template <class Nodes>
  void tidy(Nodes& nodes) {
    constexpr std::size_t depths_between = 16;
    if (links_.size() < 2 * kept_ + depths_between * nodes.size()) return;
    numbers_.assign(links_.size(), empty);
    for (const auto& node : nodes) {
      for (Trail trail = node.trail; trail != empty && numbers_[trail] == empty;
           trail = links_[trail].before) {
        numbers_[trail] = trail;
      }
    }
    kept_ = 1;
    for (std::size_t at = 1; at < links_.size(); ++at) {
      if (numbers_[at] == empty) continue;
      links_[kept_] = {numbers_[links_[at].before], links_[at].move};
      numbers_[at] = static_cast<Trail>(kept_++);
    }
    links_.resize(kept_);
    for (auto& node : nodes) node.trail = numbers_[node.trail];
  }

 private:
  struct Link {
    Trail before = empty;
    Move move{};
  };

  std::vector<Link> links_{1};
  std::vector<Trail> numbers_;
  std::size_t kept_ = 1;
};

}  // namespace tilebase::beam
