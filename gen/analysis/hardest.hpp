// The boards that are farthest from the goal, and how many optimal paths each state has.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tilebase/gen/census.hpp"

namespace tilebase {

struct PathFigures {
  std::uint64_t states = 0;
  std::uint64_t total = 0;
  std::uint64_t most = 0;           // for one state
  std::uint64_t with_one_path = 0;  // states

  double mean() const { return static_cast<double>(total) / static_cast<double>(states); }
  double share_with_one_path() const {
    return static_cast<double>(with_one_path) / static_cast<double>(states);
  }
};

class PathCounts {
 public:
  PathCounts(const Census& census, Job& job);

  // The goal has one path, which is empty. `overall` leaves it out.
  const std::vector<PathFigures>& by_depth() const { return by_depth_; }
  const PathFigures& overall() const { return overall_; }

  // The boards that have overall().most, in the order of their ranks.
  const std::vector<RatedBoard>& richest() const { return richest_; }

  // 0 for a board that cannot reach the goal.
  std::uint64_t of(const Board& board) const;

 private:
  Numbering numbering_;
  std::vector<std::uint64_t> paths_;  // by rank
  std::vector<PathFigures> by_depth_;
  PathFigures overall_;
  std::vector<RatedBoard> richest_;
};

struct Hardest {
  Distribution depths;
  std::vector<RatedBoard> boards{};   // the deepest first, and equals in the order of their ranks
  std::optional<PathCounts> paths{};  // if they are wanted, and within path_counting_limit
};

// The `count` deepest, or by default all at the greatest depth.
Hardest find_hardest(const Census& census, Job& job, std::optional<std::uint64_t> count = {},
                     bool with_paths = true);

}  // namespace tilebase
