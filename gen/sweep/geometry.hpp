// How a plane lies in memory. It has a bit for each of k!/2 orders of k tiles.
//
// A state's index in its plane is a mixed-radix number whose digits are the Lehmer digits of the
// order. A digit is named by its radix: k for the first tile, down to 3 for the third from last.
//
//     radix      k ... 9   |    8    |   7     6   |  5    4    3
//     selects    a chunk   | a strip | a word in it | a bit in the word
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "lookup/puzzle/class_rank.hpp"

namespace tilebase {

using Word = std::uint64_t;

inline constexpr int word_tiles = 5;
inline constexpr int chunk_tiles = 8;

// The words that hold the orders of that many tiles.
constexpr std::size_t words_of(int tiles) {
  return tiles <= word_tiles ? 1 : factorial(tiles) / factorial(word_tiles);
}

inline constexpr std::size_t line_words = 8;  // of the cache
inline constexpr std::size_t group_words = words_of(6);
inline constexpr std::size_t strip_words = words_of(7);
inline constexpr std::size_t max_chunk_words = words_of(chunk_tiles);

struct alignas(64) ChunkBuffer : std::array<Word, max_chunk_words> {};

// Exchanging two neighbouring tiles changes only their two digits.
constexpr std::pair<int, int> exchanged(int first, int second) {
  return first > second ? std::pair{second, first - 1} : std::pair{second + 1, first};
}

// Small planes are one short chunk, or one short word.
struct Geometry {
  explicit constexpr Geometry(int tile_count)
      : tiles(tile_count),
        word_states(static_cast<int>(plane_size(std::min(tiles, word_tiles)))),
        chunk_words(words_of(std::min(tiles, chunk_tiles))),
        plane_chunks(words_of(tiles) / chunk_words) {}

  constexpr std::size_t chunk_states() const { return chunk_words * word_states; }

  int tiles;
  int word_states;
  std::size_t chunk_words;
  std::size_t plane_chunks;
};

// A chunk of a plane, with the digits that select it.
struct ChunkPlace {
  constexpr ChunkPlace(int tiles, std::size_t chunk) : index(chunk) {
    for (int radix = chunk_tiles + 1; radix <= tiles; ++radix) {
      digit[radix] = static_cast<std::uint8_t>(chunk % radix);
      chunk /= radix;
      odd = odd != (digit[radix] % 2 == 1);
    }
  }

  std::size_t index;
  std::array<std::uint8_t, max_ordered_tiles + 1> digit{};  // by radix
  bool odd = false;                                         // the parity of their sum
};

// The chunks that one peer holds: the same range of every plane. A range is a run of the leading
// digits, so only a move that changes those digits leaves it.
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
  constexpr std::size_t slot(std::size_t plane, std::size_t index) const {
    return plane * size + index - first;
  }

  std::size_t plane_chunks = 1;
  std::size_t peers = 1;
  std::size_t first = 0;
  std::size_t size = 1;
};

}  // namespace tilebase
