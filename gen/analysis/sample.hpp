// Distinct boards drawn uniformly from chosen depths.
//
// The seed gives every rank a pseudo-random key, and the sample is the eligible states with the
// least keys. So it is the same on any platform and with any threads, and a larger count only adds
// boards at the end.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tilebase/gen/census.hpp"

namespace tilebase {

struct SampleOptions {
  int min_depth = 0;
  std::optional<int> max_depth{};  // by default, the greatest
  std::uint64_t count = 1;
  std::uint64_t seed = 0;
  bool per_depth = false;    // `count` from each depth, and not from all of them together
  bool one_path = false;     // only boards with exactly one optimal path
  bool allow_fewer = false;  // take all that there are, where that is less than `count`
};

// In random order; with per_depth, depth by depth. If too few exist, it throws InputError and says
// how many.
std::vector<RatedBoard> sample(const Census& census, const SampleOptions& options, Job& job);

}  // namespace tilebase
