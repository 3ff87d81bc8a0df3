// Turns the bitmaps of a finished sweep into the plain content of a table's blocks.
#pragma once

#include <vector>

#include "tilebase/gen/sweep/sweep.hpp"
#include "tilebase/lookup/table/format.hpp"

namespace tilebase {

// What a sweep must keep for a table of this kind.
DepthCode depth_code_for(Rules rules, Layout layout);

// Safe to use from many threads. All its arguments must outlive it.
class BlockMaker {
 public:
  BlockMaker(const Header& header, const Space& space, const SweepResult& swept,
             const Kernels& kernels);

  void make(std::uint64_t block, Bytes& plain) const;

 private:
  void pack_codes(std::size_t first_chunk, std::size_t chunks, std::uint8_t* out) const;
  void spread_distances(std::size_t first_chunk, std::size_t chunks, std::uint8_t* out) const;
  void spread_parents(std::size_t chunk, std::uint8_t* out) const;
  const Word* code_bit(std::size_t bit, std::size_t chunk) const;

  const Header& header_;
  const Space& space_;
  const SweepResult& swept_;
  const Kernels& kernels_;
  Geometry geometry_;
  std::vector<Shuffle> shuffles_;
};

}  // namespace tilebase
