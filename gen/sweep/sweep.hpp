// The breadth-first search, one frontier at a time over bitmaps of the states reached.
//
// Each chunk pulls from its neighbours and only its own task writes it, so there are no atomics and
// the result cannot depend on the schedule. A frontier reads one side and writes the other. If the
// layouts have two colours, the sides are the two halves of one bitmap; if not, they are two.
//
// With peers, each peer does this for its share, and a Border brings what the other shares give.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "gen/space/space.hpp"
#include "gen/sweep/bitmap.hpp"
#include "gen/sweep/border.hpp"
#include "gen/sweep/shuffle.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {

// What to keep of a state's depth, in at most eight bits. Null keeps nothing but the counts.
using DepthCode = unsigned (*)(int depth);

struct SweepResult {
  std::vector<std::uint64_t> counts;  // the ranks at each depth
  // Bitmap b has bit b of each state's code, for the share's chunks by slot. A bit that no code has
  // set has no bitmap.
  std::vector<Bitmap> code_bits;
  Share share;
};

// The same number of bytes for each chunk of a share, by slot.
struct ChunkArray {
  std::uint8_t* bytes;
  std::size_t chunk_bytes;
};

class Sweep {
 public:
  // The space and the job must outlive the sweep. It starts with the seeds as its frontier.
  Sweep(const Space& space, DepthCode code, Job& job);

  // Finds the next frontier; false if there is none.
  bool advance();

  const Share& share() const { return result_.share; }
  const std::vector<std::uint64_t>& counts() const { return result_.counts; }

  // With the counts, all that the sweep knows between two frontiers.
  std::vector<ChunkArray> state();

  // Puts a new sweep where another was. `fill` must set the arrays of state() to that one's.
  void resume(const std::vector<std::uint64_t>& counts, const std::function<void()>& fill);

  SweepResult finish() &&;

 private:
  struct Side {
    Word* reached = nullptr;
    std::vector<std::uint32_t> layouts;  // those that can have states at this side's depths
    std::vector<std::uint8_t> changed;   // for each chunk: did this side's last frontier add to it
  };

  struct Scratch {
    std::array<ChunkBuffer, max_merged> pulled;
    ChunkBuffer spare;
    Upcoming upcoming;
  };

  int depth() const { return static_cast<int>(result_.counts.size()); }
  void plant(Rank seed);
  unsigned make_room_for_code(int depth);
  std::uint64_t grow_frontier();
  std::uint64_t grow_range(std::uint64_t begin, std::uint64_t end);
  void wake_around(std::uint32_t layout);
  template <std::size_t Words>
  std::uint64_t grow_pairs(std::size_t begin, std::size_t end) noexcept;
  bool is_beside_full(std::uint32_t layout, const ChunkPlace& place) const;
  void look_ahead(std::uint32_t layout, const ChunkPlace& place, Upcoming& upcoming) const;
  std::uint32_t grow(std::uint32_t layout, const ChunkPlace& place, Scratch& scratch);
  std::uint32_t grow_from_border(std::size_t chunk, const Word* bits);
  void catch_up(std::size_t chunk);
  std::uint32_t absorb(std::size_t chunk, std::span<const Word* const> pulled, Scratch& scratch);
  std::uint64_t chunks_begun_and_full() const;

  const Space& space_;
  DepthCode code_;
  Job& job_;
  const Kernels& kernels_;
  Geometry geometry_;
  std::vector<Shuffle> shuffles_;
  std::vector<Word> full_chunk_;
  std::optional<Border> border_;
  std::array<Bitmap, 2> bitmaps_;
  std::array<Side, 2> sides_;
  const Side* from_ = nullptr;  // while a frontier grows
  Side* to_ = nullptr;
  std::vector<std::uint16_t> missing_;    // for each chunk, the states not yet reached
  std::vector<std::atomic<bool>> awake_;  // for each pair, if planes are small
  bool goes_in_pairs_ = false;            // the space has pairs, and each is of one colour
  std::vector<Word*> recording_;          // the code bitmaps that the next frontier is added to
  std::uint64_t reached_;
  SweepResult result_;
};

// Runs a whole sweep.
SweepResult sweep(const Space& space, DepthCode code, Job& job);

}  // namespace tilebase
