// The boards that are farthest from the goal, and how many optimal paths each state has.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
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

struct PathCounts {
  // Throws InputError past path_counting_limit, or if a count passes 2^64.
  PathCounts(const Census& census, Job& job);

  // 0 for a board that cannot reach the goal.
  std::uint64_t of(const Board& board) const;

  Numbering numbering;
  std::vector<std::uint64_t> by_rank;
  std::vector<PathFigures> by_depth;  // the goal has one path, which is empty
  PathFigures overall;                // leaves the goal out
  std::vector<RatedBoard> richest;    // those that have overall.most, in the order of their ranks
};

struct Hardest {
  Distribution depths;
  std::vector<RatedBoard> boards{};   // the deepest first, and equals in the order of their ranks
  std::optional<PathCounts> paths{};  // if they are wanted, and some state is not solved
  std::string why_no_paths{};  // in their place, a sentence about the limit that they are past
};

// The `count` deepest, or by default all at the greatest depth.
Hardest find_hardest(const Census& census, Job& job, std::optional<std::uint64_t> count = {},
                     bool with_paths = true);

}  // namespace tilebase
