// The chunks that one rank holds: the same range of every plane.
//
// A range is a run of the leading digits, so only a move that changes those digits leaves it.
#pragma once

#include <cstddef>

namespace tilebase {

struct Share {
  Share() = default;

  // Rank 0 always has the first chunk. With more ranks than chunks, some have none.
  constexpr Share(std::size_t chunks_of_plane, int rank, int rank_count)
      : plane_chunks(chunks_of_plane),
        ranks(rank_count),
        first((plane_chunks * rank + ranks - 1) / ranks),
        size((plane_chunks * (rank + 1) + ranks - 1) / ranks - first) {}

  constexpr int owner_of(std::size_t index) const {
    return static_cast<int>(index * ranks / plane_chunks);
  }
  constexpr bool has(std::size_t index) const { return index - first < size; }

  // False if rank 0 holds everything.
  constexpr bool is_split() const { return ranks > 1 && plane_chunks > 1; }

  // Where a chunk that this rank has lies in its arrays.
  constexpr std::size_t slot(std::size_t layout, std::size_t index) const {
    return layout * size + index - first;
  }

  std::size_t plane_chunks = 1;
  std::size_t ranks = 1;
  std::size_t first = 0;
  std::size_t size = 1;
};

}  // namespace tilebase
