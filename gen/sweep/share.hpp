// The chunks that one peer holds: the same range of every plane.
//
// A range is a run of the leading digits, so only a move that changes those digits leaves it.
#pragma once

#include <cstddef>

namespace tilebase {

struct Share {
  Share() = default;

  // Peer 0 always has the first chunk. With more peers than chunks, some have none.
  constexpr Share(std::size_t chunks_of_plane, int peer, int peer_count)
      : plane_chunks(chunks_of_plane),
        peers(peer_count),
        first((plane_chunks * peer + peers - 1) / peers),
        size((plane_chunks * (peer + 1) + peers - 1) / peers - first) {}

  constexpr int owner_of(std::size_t index) const {
    return static_cast<int>(index * peers / plane_chunks);
  }
  constexpr bool has(std::size_t index) const { return index - first < size; }

  // False if peer 0 holds everything.
  constexpr bool is_split() const { return peers > 1 && plane_chunks > 1; }

  // Where a chunk that this peer has lies in its arrays.
  constexpr std::size_t slot(std::size_t layout, std::size_t index) const {
    return layout * size + index - first;
  }

  std::size_t plane_chunks = 1;
  std::size_t peers = 1;
  std::size_t first = 0;
  std::size_t size = 1;
};

}  // namespace tilebase
