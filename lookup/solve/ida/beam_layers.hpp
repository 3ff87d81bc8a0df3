// What a beam search remembers: the best nodes of one depth, and the way to each.
#pragma once

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "tilebase/lookup/move.hpp"

namespace tilebase::ida {

// A Node has the `direction` of its last move, which is not diagonal.
template <class Node>
class BeamLayers {
 public:
  BeamLayers(const Node& root, int width)
      : width_(width), nodes_{root}, seen_(std::bit_ceil(4U * width)) {}

  std::span<const Node> nodes() const { return nodes_; }

  // A child of nodes()[parent]. Low scores are kept, and of those with one hash, only one.
  void offer(const Node& child, int parent, int score, std::uint64_t hash) {
    if (score > cutoff_ + most_rise) return;
    children_.push_back(child);
    offers_.push_back({score, arrival(parent, child.direction), hash});
    if (score >= std::ssize(counts_)) counts_.resize(score + 1);
    ++counts_[score];
  }

  // Makes the best children the nodes.
  void advance() {
    int room = width_;
    int score = 0;
    for (; score < std::ssize(counts_) && counts_[score] <= room; ++score) room -= counts_[score];
    cutoff_ = score < std::ssize(counts_) ? score : no_cutoff;
    // Of those at the cutoff, a share chosen by hash: neighbours in the layer are close relatives.
    const std::uint32_t share =
        cutoff_ == no_cutoff ? 0 : (std::uint64_t{1} * room << 16) / counts_[score];
    nodes_.clear();
    std::vector<std::uint32_t>& arrivals = arrivals_.emplace_back();
    arrivals.reserve(std::min<std::size_t>(offers_.size(), width_ + width_ / 16));
    for (std::size_t at = 0; at < offers_.size(); ++at) {
      const Offer& offer = offers_[at];
      if (offer.score > cutoff_ || (offer.score == cutoff_ && (offer.hash >> 16 & 0xffff) > share))
        continue;
      const auto mark = static_cast<std::uint32_t>(offer.hash >> 8);
      if (std::exchange(seen_[offer.hash >> 40 & (seen_.size() - 1)], mark) == mark) continue;
      nodes_.push_back(children_[at]);
      arrivals.push_back(offer.arrival);
    }
    children_.clear();
    offers_.clear();
    counts_.clear();
  }

  // To nodes()[parent], and one move more.
  Path path_to(int parent, Direction last) const {
    Path path(arrivals_.size() + 1, {last});
    for (std::size_t depth = arrivals_.size(); depth-- > 0;) {
      const std::uint32_t step = arrivals_[depth][parent];
      path[depth] = {static_cast<Direction>(step % 4)};
      parent = static_cast<int>(step / 4);
    }
    return path;
  }

 private:
  static constexpr int no_cutoff = INT_MAX / 2;
  static constexpr int most_rise = 32;  // of the cutoff in one depth; higher scores are not stored

  struct Offer {
    int score;
    std::uint32_t arrival;
    std::uint64_t hash;
  };

  static std::uint32_t arrival(int parent, Direction direction) {
    return 4 * parent + static_cast<int>(direction);
  }

  int width_;
  int cutoff_ = no_cutoff;  // the score at which the last layer was cut
  std::vector<Node> nodes_;
  std::vector<Node> children_;
  std::vector<Offer> offers_;        // by child
  std::vector<int> counts_;          // by score
  std::vector<std::uint32_t> seen_;  // hashes; a newer one takes an older one's slot
  std::vector<std::vector<std::uint32_t>> arrivals_;  // by depth and node: parent and direction
};

}  // namespace tilebase::ida
