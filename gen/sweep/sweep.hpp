// The breadth-first search from the goal, one frontier at a time, over a bitmap of the states
// reached. A ChunkStore keeps the bitmap, an Expander finds each frontier in it, and this counts.
// docs/sweep.md works through an example.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "gen/sweep/chunk_store.hpp"

namespace tilebase {

struct SweepResult {
  std::vector<std::uint64_t> counts;  // the ranks at each depth
  std::vector<Bitmap> code_bits;      // as the store had them, for the share's chunks by slot
  Share share;
};

// Every peer of the job makes the same calls.
class Sweep {
 public:
  // The space and the job must outlive the sweep. It starts with the seeds as its frontier.
  Sweep(const Space& space, DepthCode code, Job& job, const Kernels& kernels = fastest_kernels());

  // Finds the next frontier; false if there is none.
  bool advance();

  // Together, these are all that the sweep knows between two frontiers.
  const std::vector<std::uint64_t>& counts() const { return counts_; }
  ChunkStore& store() { return *store_; }

  // Puts a new sweep where another was. `fill` must set the store's arrays to that one's.
  void resume(std::vector<std::uint64_t> counts, const std::function<void()>& fill);

  SweepResult finish() &&;

 private:
  int depth() const { return static_cast<int>(counts_.size()) - 1; }

  const Space& space_;
  Job& job_;
  std::unique_ptr<ChunkStore> store_;
  std::unique_ptr<Expander> expander_;
  std::vector<std::uint64_t> counts_;
};

// Runs a whole sweep.
SweepResult sweep(const Space& space, DepthCode code, Job& job,
                  const Kernels& kernels = fastest_kernels());

}  // namespace tilebase
