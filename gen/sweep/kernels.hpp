// The vector loops of the sweep. Each is compiled for several processors, and a set of them is
// chosen at run time. All work on at most one chunk, and no output overlaps an input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "gen/sweep/geometry.hpp"

namespace tilebase {

inline constexpr std::size_t max_merged = 4;

// Chunks that will soon be read. The processor does not foresee them: each is too short a stream.
// So each kernel brings in one or more, `ahead`, and memory is never idle while bits are shuffled.
class Upcoming {
 public:
  void clear() { count_ = 0; }
  bool is_empty() const { return count_ == 0; }

  void add(const Word* chunk) {
    if (count_ < chunks_.size()) chunks_[count_++] = chunk;
  }

  // `in_cache` is for when none is left.
  const Word* take(const Word* in_cache) { return count_ > 0 ? chunks_[--count_] : in_cache; }

 private:
  std::array<const Word*, 24> chunks_;
  std::size_t count_ = 0;
};

using Ahead = std::array<const Word*, max_merged + 1>;

// Kernels::spread may write this many bytes past its last state.
inline constexpr std::size_t spread_overrun = 64;

// The most that Kernels::pack makes. It may write a few bytes past them, and unpack may read those.
inline constexpr std::size_t max_packed_bytes = (max_chunk_words + 48) * sizeof(Word) + 48;
inline constexpr std::size_t pack_overrun = 8;

struct Kernels {
  // Moves every state to where it goes when two neighbouring tiles change places.
  using Exchange = void (*)(const Word* in, Word* out, std::size_t words, const Word* ahead);

  std::string_view name;

  // The number is the radix of the first tile's digit. The exchange of radix 3 depends on whether
  // the tiles that the chunk orders are, together, an even or an odd permutation.
  Exchange exchange_8;
  Exchange exchange_6;
  Exchange exchange_5;
  Exchange exchange_4;
  Exchange exchange_3_even;
  Exchange exchange_3_odd;

  // out[i] = in[source[i]]
  void (*gather)(const Word* in, const std::uint16_t* source, Word* out, std::size_t words,
                 const Word* ahead);

  // sum |= bits
  void (*add)(const Word* bits, Word* sum, std::size_t words);

  // Merges 1 to max_merged sources into `reached`. Returns how many bits are new, and writes them
  // to `fresh` unless that is null.
  std::uint32_t (*absorb)(std::span<const Word* const> sources, Ahead ahead, Word* reached,
                          Word* fresh, std::size_t words);

  // Makes one byte for each state: bit b of the byte is the state's bit in bitmaps[b].
  void (*spread)(std::span<const Word* const> bitmaps, std::size_t words, int word_states,
                 std::uint8_t* out);

  // Between max_chunk_words words and fewer bytes, whose number pack returns. The bytes are the
  // same for every set of kernels.
  std::size_t (*pack)(const Word* in, int word_states, std::uint8_t* out);
  void (*unpack)(const std::uint8_t* in, int word_states, Word* out);
};

// The sets that this processor can run, fastest first. The last one runs anywhere.
std::vector<const Kernels*> supported_kernels();
inline const Kernels& fastest_kernels() { return *supported_kernels().front(); }

}  // namespace tilebase
