#include "gen/sweep/shuffle.hpp"

#include <algorithm>
#include <initializer_list>

namespace tilebase {
namespace {

using WordSources = std::array<std::uint16_t, max_chunk_words>;

// Where each word of a chunk comes from, when passes of these radices (7 or 8) run in turn.
constexpr WordSources word_sources(std::initializer_list<int> radices) {
  WordSources sources{};
  for (int word = 0; word < static_cast<int>(max_chunk_words); ++word) {
    std::array<int, chunk_tiles + 1> digit{};
    digit[8] = word / 42;
    digit[7] = word / 6 % 7;
    digit[6] = word % 6;
    for (const int* radix = radices.end(); radix != radices.begin();) {
      --radix;
      const std::pair<int, int> pair = exchanged(digit[*radix], digit[*radix - 1]);
      digit[*radix] = pair.first;
      digit[*radix - 1] = pair.second;
    }
    sources[word] = static_cast<std::uint16_t>(digit[8] * 42 + digit[7] * 6 + digit[6]);
  }
  return sources;
}

constexpr WordSources words_7 = word_sources({7});
constexpr WordSources words_8 = word_sources({8});
constexpr WordSources words_7_then_8 = word_sources({7, 8});
constexpr WordSources words_8_then_7 = word_sources({8, 7});

// The radices of a rotation's exchanges, in the order that undoes it: bits travel against the move.
std::vector<int> undoing_exchanges(Rotation rotation, int tiles) {
  std::vector<int> radices;
  const int step = rotation.to < rotation.from ? 1 : -1;
  for (int place = rotation.to; place != rotation.from; place += step) {
    radices.push_back(tiles - std::min(place, place + step));
  }
  return radices;
}

}  // namespace

Shuffle::Shuffle(const Reordering& reordering, const Geometry& geometry, const Kernels& kernels)
    : kernels_(&kernels), tiles_(geometry.tiles), words_(geometry.chunk_words) {
  // Windows do not overlap, so their exchanges may be regrouped by where they act.
  std::vector<int> early;
  std::vector<int> late;
  for (const Rotation rotation : reordering) {
    const std::vector<int> radices = undoing_exchanges(rotation, tiles_);
    const bool low_first = radices.back() > chunk_tiles;
    for (const int radix : radices) {
      if (radix > chunk_tiles) {
        high_.insert(high_.begin(), radix);
      } else {
        (low_first ? early : late).push_back(radix);
      }
      mixes_strips_ = mixes_strips_ || radix == chunk_tiles + 1;
    }
  }
  early_ = passes_for(early, false);
  late_ = passes_for(late, (early.size() + high_.size()) % 2 == 1);
  if (early_.size() == 1) {
    early_words_ = early.size() == 1 ? words_8.data() : early_.front().word_source;
  }
}

std::size_t Shuffle::reach() const {
  if (high_.empty()) return 1;
  return Geometry(*std::max_element(high_.begin(), high_.end())).plane_chunks;
}

// `flipped` says whether earlier exchanges have changed the orders' parity; each one does.
std::vector<Shuffle::Pass> Shuffle::passes_for(std::span<const int> radices, bool flipped) const {
  std::vector<Pass> passes;
  const auto add = [&](Kernels::Exchange kernel) { passes.push_back({nullptr, kernel, kernel}); };
  for (std::size_t at = 0; at < radices.size(); ++at) {
    const int radix = radices[at];
    const int next = at + 1 < radices.size() ? radices[at + 1] : 0;
    if (radix >= 7 && next >= 7) {
      passes.push_back({radix == 7 ? words_7_then_8.data() : words_8_then_7.data()});
      ++at;
    } else if (radix == 8) {
      add(kernels_->exchange_8);
    } else if (radix == 7) {
      passes.push_back({words_7.data()});
    } else if (radix == 6) {
      add(kernels_->exchange_6);
    } else if (radix == 5) {
      add(kernels_->exchange_5);
    } else if (radix == 4) {
      add(kernels_->exchange_4);
    } else if (radix == 3) {
      Pass pass{nullptr, kernels_->exchange_3_even, kernels_->exchange_3_odd};
      if (flipped != (at % 2 == 1)) std::swap(pass.if_even, pass.if_odd);
      passes.push_back(pass);
    }  // The last two tiles have no digit in the index: their exchange changes only the parity.
  }
  return passes;
}

void Shuffle::copy_strip(const Word* chunk, Strip from, bool odd, Word* out) const {
  const std::size_t first = from.strip * strip_words;
  if (early_.empty()) {
    std::memcpy(out, chunk + first, strip_words * sizeof(Word));
  } else if (early_words_ != nullptr) {
    kernels_->gather(chunk, early_words_ + first, out, strip_words, out);
  } else {
    // Only a window of five or more tiles reaches from inside a word to outside the chunk.
    ChunkBuffer whole;
    ChunkBuffer spare;
    run(early_, chunk, odd != ChunkPlace(tiles_, from.chunk).odd, whole.data(), spare.data(),
        words_);
    std::memcpy(out, whole.data() + first, strip_words * sizeof(Word));
  }
}

std::vector<Shuffle> shuffles_of(const Space& space, const Kernels& kernels) {
  const Geometry geometry(space.tiles());
  std::vector<Shuffle> shuffles;
  shuffles.reserve(space.reorderings().size());
  for (const Reordering& reordering : space.reorderings()) {
    shuffles.emplace_back(reordering, geometry, kernels);
  }
  return shuffles;
}

}  // namespace tilebase
