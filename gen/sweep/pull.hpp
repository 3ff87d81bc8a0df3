// One chunk's part of a step, wherever its neighbours are kept.
#pragma once

#include <utility>

#include "gen/sweep/shuffle.hpp"

namespace tilebase {

struct PullBuffers {
  std::array<ChunkBuffer, max_merged> pulled;
  ChunkBuffer spare;
  Upcoming upcoming;
};

// Pulls a chunk across each edge of its plane, and returns the sum of absorb(chunks) over a few of
// the results at a time.
//
// sources_of(shuffle, neighbour, place) gives the source for Shuffle::pull. What that returns must
// last until the next pull with the same `place`, which is below max_merged.
template <class SourcesOf, class Absorb>
[[gnu::always_inline]] inline std::uint32_t pull_neighbours(
    const Space& space, const std::vector<Shuffle>& shuffles, std::uint32_t plane,
    const ChunkPlace& place, PullBuffers& buffers, const SourcesOf& sources_of,
    const Absorb& absorb) {
  std::array<const Word*, max_merged> pulled{};
  std::size_t waiting = 0;
  std::uint32_t found = 0;
  for (const Edge edge : space.edges(plane)) {
    const std::uint32_t neighbour = space.neighbour(plane, edge);
    const Shuffle& shuffle = shuffles[edge.reordering];
    pulled[waiting] =
        shuffle.pull(place, space.is_odd(neighbour), sources_of(shuffle, neighbour, waiting),
                     buffers.pulled[waiting], buffers.spare, &buffers.upcoming);
    if (pulled[waiting] != nullptr && ++waiting == max_merged) {
      found += absorb({pulled.data(), std::exchange(waiting, 0)});
    }
  }
  return waiting == 0 ? found : found + absorb({pulled.data(), waiting});
}

}  // namespace tilebase
