// Turns the bitmaps of a finished sweep into the plain content of a table's blocks.
#pragma once

#include <vector>

#include "gen/sweep/bitmap.hpp"
#include "gen/sweep/shuffle.hpp"
#include "gen/sweep/sweep.hpp"
#include "gen/write/writer.hpp"
#include "lookup/table/format.hpp"

namespace tilebase {

// What a sweep must keep for a table of this kind.
DepthCode depth_code_for(const Puzzle& puzzle, Encoding encoding);

// Makes the blocks of the sweep's share, whose depths must fit a byte. All its arguments must
// outlive it.
class BlockMaker {
 public:
  BlockMaker(const Header& header, const Space& space, const SweepResult& swept,
             const Kernels& kernels = fastest_kernels());

  // A share that is split is written a plane at a time, and any other at once.
  std::uint32_t stretches() const { return swept_.share.is_split() ? space_.planes() : 1; }

  // Gets from the other peers what this one's blocks of a stretch need. Every peer calls it.
  BlockRange prepare(std::uint32_t stretch, Job& job);

  // Safe to call from many threads.
  void make(std::uint64_t block, Bytes& plain) const;

 private:
  void fetch_border(std::uint32_t plane, Job& job);
  void pack_codes(std::size_t first_chunk, std::size_t chunks, std::uint8_t* out) const;
  void spread_distances(std::size_t first_chunk, std::size_t chunks, std::uint8_t* out) const;
  void spread_parents(std::size_t chunk, CodeBits::Held& held, std::uint8_t* out) const;
  std::size_t slot_of(std::size_t chunk) const;
  const Word* code_bit(std::size_t bit, std::size_t slot, std::size_t chunks,
                       CodeBits::Held& held) const;

  const Header& header_;
  const Space& space_;
  const SweepResult& swept_;
  const Kernels& kernels_;
  Geometry geometry_;
  std::vector<Shuffle> shuffles_;
  // For each edge of the plane in hand, what other peers add to the pulls of the two low bits. It
  // takes less memory than the sweep gave back when it ended.
  std::vector<Bitmap> from_border_;
};

// `header` says which table it is, and comes back with its states and counts.
Header with_counts(Header header, const Space& space, const SweepResult& swept);

// Writes the table of a finished sweep. `header` says which it is, and comes back filled in.
Header write_swept(Header header, const Space& space, const SweepResult& swept,
                   const ByteSink& sink, Job& job, const Kernels& kernels = fastest_kernels());

}  // namespace tilebase
