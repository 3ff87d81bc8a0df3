// What the two ways to sample share.
#pragma once

#include <climits>

#include "tilebase/gen/census.hpp"

namespace tilebase {

// Some depths, and the boards that are wanted from them.
struct DepthSpan {
  int least;
  int most;
  std::uint64_t count = 0;
};

inline constexpr int any_depth = INT_MAX;  // as the greatest, where that is not known

// Whether each span is of one depth.
inline bool is_by_depth(const SampleOptions& options) {
  return options.per_depth || !options.depths.empty();
}

inline bool is_any_depth(const SampleOptions& options) {
  return options.min_depth == 0 && !options.max_depth && !is_by_depth(options);
}

// Both throw InputError for depths that cannot be.
void require_in_order(const SampleOptions& options);
std::vector<DepthSpan> spans_of(const SampleOptions& options, int greatest);

// Throws InputError if only so many exist there, and that will not do.
void require_enough(std::uint64_t found, DepthSpan span, const SampleOptions& options);

// The same from the counts at each depth, unless only some of those boards will do. Returns how
// many boards there will be at most.
std::uint64_t require_enough(const Distribution& depths, DepthSpan span,
                             const SampleOptions& options);

void fill_if_asked(std::vector<RatedBoard>& boards, Rules rules, const SampleOptions& options);

// These two are for a puzzle of any size, since they visit only the boards that they draw.
std::vector<RatedBoard> sample_by_drawing(const Board& goal, Rules rules,
                                          const Tablebase& tablebase, const SampleOptions& options,
                                          Job& job);
std::vector<RatedBoard> sample_along_paths(const Board& goal, Rules rules,
                                           const Tablebase& tablebase, const SampleOptions& options,
                                           Job& job);

}  // namespace tilebase
