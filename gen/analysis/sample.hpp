// What the two ways to sample share.
#pragma once

#include <climits>

#include "tilebase/gen/census.hpp"

namespace tilebase {

// Some depths that `count` boards are wanted from.
struct DepthSpan {
  int least;
  int most;
};

inline constexpr int any_depth = INT_MAX;  // as the greatest, where that is not known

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

// For a puzzle of any size, since it visits only the boards that it draws.
std::vector<RatedBoard> sample_by_drawing(const Board& goal, Rules rules,
                                          const Tablebase& tablebase, const SampleOptions& options,
                                          Job& job);

}  // namespace tilebase
