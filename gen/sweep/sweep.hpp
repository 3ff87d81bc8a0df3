// The breadth-first search, one frontier at a time over bitmaps of the states reached.
//
// Each chunk pulls from its neighbours and only its own task writes it, so there are no atomics and
// the result cannot depend on the schedule. A frontier reads one side and writes the other. If the
// layouts have two colours, the sides are the two halves of one bitmap; if not, they are two.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tilebase/gen/space/space.hpp"
#include "tilebase/gen/sweep/bitmap.hpp"
#include "tilebase/gen/sweep/job.hpp"
#include "tilebase/gen/sweep/shuffle.hpp"

namespace tilebase {

// What to keep of a state's depth, in at most eight bits. Null keeps nothing but the counts.
using DepthCode = unsigned (*)(int depth);

struct SweepResult {
  std::vector<std::uint64_t> counts;  // the states at each depth
  // Bitmap b has bit b of each state's code, chunk after chunk in the order of the ranks. A bit
  // that no code has set has no bitmap.
  std::vector<Bitmap> code_bits;
};

class Sweep {
 public:
  // The space and the job must outlive the sweep. It starts with the goal as its frontier.
  Sweep(const Space& space, DepthCode code, Job& job);

  // Finds the next frontier; false if there is none.
  bool advance();

  SweepResult finish() && { return std::move(result_); }

 private:
  struct Side {
    Word* reached = nullptr;
    std::vector<std::uint32_t> layouts;  // those that can have states at this side's depths
    std::vector<std::uint8_t> changed;   // for each chunk: did this side's last frontier add to it
  };

  struct Scratch {
    std::array<ChunkBuffer, max_merged> pulled;
    ChunkBuffer spare;
  };

  int depth() const { return static_cast<int>(result_.counts.size()); }
  std::uint64_t grow_range(std::uint64_t begin, std::uint64_t end);
  std::uint32_t grow(std::uint32_t layout, const ChunkPlace& place, Scratch& scratch);
  double share_of_time() const;

  const Space& space_;
  DepthCode code_;
  Job& job_;
  const Kernels& kernels_;
  Geometry geometry_;
  std::vector<Shuffle> shuffles_;
  std::array<Bitmap, 2> bitmaps_;
  std::array<Side, 2> sides_;
  std::vector<std::uint16_t> missing_;  // for each chunk, the states not yet reached
  std::vector<Word*> recording_;        // the code bitmaps that the next frontier is added to
  std::uint64_t reached_ = 1;
  SweepResult result_;
};

// Runs a whole sweep.
SweepResult sweep(const Space& space, DepthCode code, Job& job);

}  // namespace tilebase
