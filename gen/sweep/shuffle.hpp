// Carries the bits of a plane across an edge, one chunk at a time.
//
// A rotation is a run of exchanges of neighbouring tiles, each named by the radix of its first
// digit. Above radix 9 an exchange only picks another chunk. At radix 9 it takes each strip from a
// different chunk. Below that it shuffles bits within the chunk, in a kernel.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "gen/space/space.hpp"
#include "gen/sweep/geometry.hpp"
#include "gen/sweep/kernels.hpp"

namespace tilebase {

class Shuffle {
 public:
  Shuffle(const Reordering& reordering, const Geometry& geometry, const Kernels& kernels);

  // Returns a chunk that has, for each state at `place`, the bit of the state that the move leads
  // to. `source(chunk)` gives a chunk of the neighbour's plane, whose orders have parity `odd`, or
  // null for one that may be taken as empty. The result is null if all were; otherwise it is a
  // source itself, or `out`. `spare` is overwritten. Each pass fetches one of `upcoming`.
  template <class Source>
  const Word* pull(const ChunkPlace& place, bool odd, const Source& source, ChunkBuffer& out,
                   ChunkBuffer& spare, Upcoming* upcoming = nullptr) const {
    const Word* bits = nullptr;
    if (mixes_strips_) {
      // The last pass must land in `out`, and they alternate.
      Word* strips = late_.size() % 2 == 0 ? out.data() : spare.data();
      bits = collect_strips(place, odd, source, strips) ? strips : nullptr;
    } else {
      bits = source(source_chunk(place, 0));
    }
    if (bits == nullptr) return nullptr;
    return run(late_, bits, odd != place.odd, out.data(), spare.data(), words_, upcoming);
  }

  // The same for an even plane of up to seven tiles and the odd one after it, at once. To a kernel
  // they look like the start of a larger plane, whose next digit flips the parity.
  const Word* pull_pair(const Word* planes, ChunkBuffer& out, ChunkBuffer& spare) const {
    return run(late_, planes, false, out.data(), spare.data(), 2 * words_);
  }

  // The different chunks that a pull reads: how many, and which.
  int sources() const { return mixes_strips_ ? chunk_tiles : 1; }
  std::size_t source_chunk(const ChunkPlace& place, int part) const {
    return high_.empty() ? place.index : source_of(place, part).chunk;
  }

  // A chunk and its sources lie in one aligned run of this many chunks.
  std::size_t reach() const;

 private:
  // One pass over a chunk: a gather of single words, or else a kernel chosen by parity.
  struct Pass {
    const std::uint16_t* word_source = nullptr;
    Kernels::Exchange if_even = nullptr;
    Kernels::Exchange if_odd = nullptr;
  };

  struct Strip {
    std::size_t chunk;
    std::size_t strip;
  };

  Strip source_of(const ChunkPlace& place, int strip) const {
    auto digit = place.digit;
    digit[chunk_tiles] = static_cast<std::uint8_t>(strip);
    for (const int radix : high_) {
      const std::pair<int, int> pair = exchanged(digit[radix], digit[radix - 1]);
      digit[radix] = static_cast<std::uint8_t>(pair.first);
      digit[radix - 1] = static_cast<std::uint8_t>(pair.second);
    }
    std::size_t chunk = 0;
    for (int radix = tiles_; radix > chunk_tiles; --radix) chunk = chunk * radix + digit[radix];
    return {chunk, digit[chunk_tiles]};
  }

  template <class Source>
  bool collect_strips(const ChunkPlace& place, bool odd, const Source& source, Word* out) const {
    std::array<Strip, chunk_tiles> strips;
    std::array<const Word*, chunk_tiles> chunks;
    bool any = false;
    for (int strip = 0; strip < chunk_tiles; ++strip) {
      strips[strip] = source_of(place, strip);
      chunks[strip] = source(strips[strip].chunk);
      if (chunks[strip] == nullptr) continue;
      any = true;
      for (std::size_t word = 0; word <= strip_words; word += line_words) {
        __builtin_prefetch(chunks[strip] + strips[strip].strip * strip_words + word);
      }
    }
    for (int strip = 0; any && strip < chunk_tiles; ++strip, out += strip_words) {
      if (chunks[strip] != nullptr) {
        copy_strip(chunks[strip], strips[strip], odd, out);
      } else {
        std::memset(out, 0, strip_words * sizeof(Word));
      }
    }
    return any;
  }

  void copy_strip(const Word* chunk, Strip from, bool odd, Word* out) const;
  std::vector<Pass> passes_for(std::span<const int> radices, bool flipped) const;

  const Word* run(std::span<const Pass> passes, const Word* bits, bool odd, Word* last, Word* other,
                  std::size_t words, Upcoming* upcoming = nullptr) const {
    Word* out = passes.size() % 2 == 1 ? last : other;
    for (const Pass& pass : passes) {
      const Word* ahead = upcoming != nullptr ? upcoming->take(out) : out;
      if (pass.word_source != nullptr) {
        kernels_->gather(bits, pass.word_source, out, words, ahead);
      } else {
        (odd ? pass.if_odd : pass.if_even)(bits, out, words, ahead);
      }
      bits = out;
      out = out == last ? other : last;
    }
    return bits;
  }

  const Kernels* kernels_;
  int tiles_;
  std::size_t words_;
  std::vector<int> high_;  // the exchanges of radix 9 and up, as the move makes them
  bool mixes_strips_ = false;
  std::vector<Pass> early_;  // what must happen to a source chunk before its strip is taken
  const std::uint16_t* early_words_ = nullptr;  // the same, if it only moves whole words
  std::vector<Pass> late_;
};

// One for each of the space's reorderings.
std::vector<Shuffle> shuffles_of(const Space& space, const Kernels& kernels);

}  // namespace tilebase
