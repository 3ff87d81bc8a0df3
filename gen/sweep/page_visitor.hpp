// One thread's part of a step on disk. It makes a new page from an old one, a unit at a time, and
// unpacks only the units that it needs, so the words never leave the processor's cache.
#pragma once

#include "gen/sweep/page_cache.hpp"
#include "gen/sweep/pull.hpp"

namespace tilebase {

// The cache has one bitmap after another. Each is named by its first page.
struct PagedStep {
  int depth;
  std::size_t from;                    // the states within the last depth
  std::size_t to;                      // gets those within this one; the same, with colours
  std::vector<std::size_t> code_bits;  // these get the new states too
};

class PageVisitor {
 public:
  // The arguments must outlive it.
  PageVisitor(const Space& space, const std::vector<Shuffle>& shuffles, const Kernels& kernels,
              const PageFormat& format, std::size_t most_pins, PageCache& cache, Cores& cores);

  // The caller must have one of the cores. To visit a page again in the same step does no harm.
  void visit(const PagedStep& step, std::size_t page);

 private:
  static constexpr std::size_t places = 128;

  // A unit that serves several pulls.
  struct Unpacked {
    std::size_t unit = SIZE_MAX;
    std::uint64_t pull = 0;  // the last that it served
  };

  std::uint32_t visit_unit(std::size_t unit, const PackedUnit& old, Word* fresh);
  const Word* source(std::size_t slot, bool is_strip, std::size_t place);
  const PageView& source_page(std::size_t page);
  void add_fresh_to(std::size_t page);

  const Space& space_;
  const std::vector<Shuffle>& shuffles_;
  const Kernels& kernels_;
  const PageFormat& format_;
  std::size_t most_pins_;
  PageCache& cache_;
  Cores& cores_;
  Geometry geometry_;
  std::size_t unit_chunks_;

  const PagedStep* step_ = nullptr;
  std::vector<std::pair<std::size_t, PageCache::Pin>> pins_;
  PageBuilder reached_;
  PageBuilder code_;
  std::vector<ChunkBuffer> fresh_;    // the new states of each unit, if a code needs them
  std::vector<std::uint32_t> found_;  // and how many

  ChunkBuffer target_;
  PullBuffers buffers_;
  std::array<ChunkBuffer, max_merged> sources_;
  std::array<Unpacked, places> unpacked_;  // each unit has one place
  std::array<ChunkBuffer, places> unpacked_words_;
  std::array<ChunkBuffer, chunk_tiles> displaced_;
  std::size_t next_displaced_ = 0;
  std::uint64_t pulls_ = 0;
};

}  // namespace tilebase
