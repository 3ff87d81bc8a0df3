// The breadth-first search from the goal, one frontier at a time, over a bitmap of the states
// reached. A ChunkStore keeps the bitmap and takes each step in it, and this counts.
// docs/sweep.md works through an example.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "gen/space/space.hpp"
#include "gen/sweep/chunk_store.hpp"
#include "gen/sweep/kernels.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {

struct SweepResult {
  std::vector<std::uint64_t> counts;  // the ranks at each depth
  std::unique_ptr<CodeBits> code_bits;
  Share share;
  std::vector<Rank> deepest;  // the least ranks at the greatest depth, on every peer
};

// Every peer of the job makes the same calls.
class Sweep {
 public:
  // The arguments must outlive it. The store must be at depth 0, unless resume() follows. It will
  // list up to `deepest` ranks.
  Sweep(const Space& space, ChunkStore& store, std::size_t deepest, Job& job);

  // For a store that is where another sweep left it.
  void resume(std::vector<std::uint64_t> counts, std::vector<Rank> last_unreached = {});

  // Finds the next frontier; false if there is none.
  bool advance();

  const std::vector<std::uint64_t>& counts() const { return counts_; }
  int depth() const { return static_cast<int>(counts_.size()) - 1; }
  std::uint64_t unreached() const;

  SweepResult finish() &&;

 private:
  const Space& space_;
  ChunkStore& store_;
  std::size_t most_deepest_;
  Job& job_;
  std::vector<std::uint64_t> counts_;
  std::vector<Rank> last_unreached_;  // of this peer, before the latest step
};

// Runs a whole sweep in memory.
SweepResult sweep(const Space& space, DepthCode code, Job& job,
                  const Kernels& kernels = fastest_kernels());

}  // namespace tilebase
