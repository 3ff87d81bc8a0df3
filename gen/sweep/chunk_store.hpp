// Where the sweep's chunks are kept: in memory, in a peer's share of it, or partly on disk.
#pragma once

#include <bit>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "gen/sweep/geometry.hpp"

namespace tilebase {

// What to keep of a state's depth. Null keeps nothing but the counts.
using DepthCode = unsigned (*)(int depth);

// What a sweep leaves for a table. Bitmap b has bit b of each state's code, for the share's chunks
// by slot. A bit that no code has set has no bitmap.
class CodeBits {
 public:
  // Keeps what one reader has had to unpack.
  using Held = std::map<std::array<std::size_t, 3>, std::vector<Word>>;

  virtual ~CodeBits() = default;
  virtual std::size_t bitmaps() const = 0;

  // They last as long as `held`. Safe to call from many threads.
  virtual const Word* words(std::size_t bitmap, std::size_t first, std::size_t count,
                            Held& held) const = 0;
};

class ChunkStore {
 public:
  ChunkStore() = default;
  ChunkStore(const ChunkStore&) = delete;
  ChunkStore& operator=(const ChunkStore&) = delete;
  virtual ~ChunkStore() = default;

  virtual Share share() const = 0;

  // Goes one move deeper, and returns how many of its states are new.
  virtual std::uint64_t advance() = 0;

  // About how many chunks have a state, plus how many are full.
  virtual std::uint64_t begun_and_full() const = 0;

  // The least ranks of the share that are not yet reached.
  virtual std::vector<Rank> first_unreached(std::size_t most) = 0;

  // This ends the store's use.
  virtual std::unique_ptr<CodeBits> take_code_bits() = 0;
};

// Adds the ranks of the clear bits until there are `most`. `first` is the place of these words in
// the bitmap of the whole space.
inline void list_unreached(std::span<const Word> words, Rank first, int word_states,
                           std::size_t most, std::vector<Rank>& ranks) {
  for (std::size_t at = 0; at < words.size() && ranks.size() < most; ++at) {
    Word clear = ~words[at] & ((Word{1} << word_states) - 1);
    for (; clear != 0 && ranks.size() < most; clear &= clear - 1) {
      ranks.push_back((first + at) * word_states + std::countr_zero(clear));
    }
  }
}

}  // namespace tilebase
