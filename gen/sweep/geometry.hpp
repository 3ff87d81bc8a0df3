// How a plane lies in memory. A plane is a bit for each of a layout's k!/2 orders of its k tiles.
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

#include "lookup/puzzle/rank.hpp"

namespace tilebase {

using Word = std::uint64_t;

inline constexpr int word_tiles = 5;
inline constexpr int chunk_tiles = 8;
inline constexpr int max_tiles = max_ranked_cells - 1;

// The words that hold the orders of that many tiles.
constexpr std::size_t words_of(int tiles) {
  return tiles <= word_tiles ? 1 : factorial(tiles) / factorial(word_tiles);
}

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
  std::array<std::uint8_t, max_tiles + 1> digit{};  // by radix
  bool odd = false;                                 // the parity of their sum
};

}  // namespace tilebase
