// The kernels that pack a chunk for the scratch file. kernels.cpp includes this once for each
// target.

HWY_BEFORE_NAMESPACE();
namespace tilebase::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A word is empty until the frontier comes and full once it has passed, and it is nearly one or the
// other for much of the time between. So packing inverts the words that are more than half full,
// and leaves out the bytes that are then zero. A summary says which those are: a byte for each
// word, and then a bit for each that was inverted. Its own zero bytes are left out in the same way.
inline constexpr std::size_t summary_words = 48;
static_assert(max_chunk_words + max_chunk_words / 8 <= summary_words * sizeof(Word));

// For each set of a word's bytes, the shuffles that bring those together and that put them back.
struct ByteRoutes {
  using Table = std::array<std::array<std::uint8_t, sizeof(Word)>, 256>;
  alignas(64) Table together{}, apart{};

  constexpr ByteRoutes() {
    for (std::size_t set = 0; set < 256; ++set) {
      std::uint8_t kept = 0;
      for (std::size_t byte = 0; byte < sizeof(Word); ++byte) {
        const bool is_in = (set >> byte & 1) != 0;
        apart[set][byte] = is_in ? kept : 0x80;
        if (is_in) together[set][kept++] = static_cast<std::uint8_t>(byte);
      }
    }
  }
};

inline constexpr ByteRoutes byte_routes;

// The eight bytes at `in`, shuffled, go to `out` or are XORed into it.
template <bool Xor>
HWY_INLINE void shuffle_bytes(const std::uint8_t* in, const std::uint8_t* route,
                              std::uint8_t* out) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t byte = 0; byte < sizeof(Word); ++byte) {
    out[byte] = (Xor ? out[byte] : 0) ^ (route[byte] < sizeof(Word) ? in[route[byte]] : 0);
  }
#else
  const hn::CappedTag<std::uint8_t, sizeof(Word)> tag;
  const auto shuffled = hn::TableLookupBytesOr0(hn::LoadU(tag, in), hn::LoadU(tag, route));
  hn::StoreU(Xor ? hn::Xor(shuffled, hn::LoadU(tag, out)) : shuffled, tag, out);
#endif
}

// Sets a bit of `sets` for each byte that is not zero.
HWY_INLINE void mark_bytes(const std::uint8_t* HWY_RESTRICT in, std::size_t words,
                           std::uint8_t* HWY_RESTRICT sets) {
#if HWY_TARGET == HWY_SCALAR
  std::fill_n(sets, words, 0);
  for (std::size_t at = 0; at < words * sizeof(Word); ++at) {
    sets[at / 8] |= (in[at] != 0 ? 1 : 0) << at % 8;
  }
#else
  const hn::CappedTag<std::uint8_t, 64> tag;
  for (std::size_t at = 0; at < words * sizeof(Word); at += hn::Lanes(tag)) {
    hn::StoreMaskBits(tag, hn::Ne(hn::LoadU(tag, in + at), hn::Zero(tag)), sets + at / 8);
  }
#endif
}

// Bit i is set if word first + i has any bytes. Most have none, and cost nothing.
HWY_INLINE std::uint64_t mixed_words(const std::uint8_t* packed, std::size_t first) {
  const auto bits = load_little<std::uint64_t>(packed + first / 8);
  return first + 64 <= max_chunk_words ? bits : bits & ((Word{1} << max_chunk_words % 64) - 1);
}

inline std::size_t pack(const Word* HWY_RESTRICT in, int word_states,
                        std::uint8_t* HWY_RESTRICT out) {
  const hn::CappedTag<Word, line_words> tag;
  const auto full = hn::Set(tag, (Word{1} << word_states) - 1);
  ChunkBuffer sparse;
  alignas(64) std::array<std::uint8_t, summary_words * sizeof(Word)> summary{};
  for (std::size_t line = 0; line < max_chunk_words; line += line_words) {
    unsigned inverted = 0;
#pragma GCC unroll 8
    for (std::size_t part = 0; part < line_words; part += hn::Lanes(tag)) {
      const auto bits = hn::LoadU(tag, in + line + part);
#if HWY_TARGET == HWY_SCALAR
      const auto counts = hn::PopulationCount(bits);
#else
      const hn::Repartition<std::uint8_t, decltype(tag)> bytes;
      const auto counts = hn::SumsOf8(hn::PopulationCount(hn::BitCast(bytes, bits)));
#endif
      const hn::RebindToSigned<decltype(tag)> signs;
      const auto is_dense =
          hn::RebindMask(tag, hn::Gt(hn::BitCast(signs, counts), hn::Set(signs, word_states / 2)));
      hn::StoreU(hn::Xor(bits, hn::IfThenElseZero(is_dense, full)), tag, &sparse[line + part]);
      std::array<std::uint8_t, 8> lanes{};
      hn::StoreMaskBits(tag, is_dense, lanes.data());
      inverted |= lanes[0] << part;
    }
    summary[max_chunk_words + line / line_words] = static_cast<std::uint8_t>(inverted);
  }
  const auto* const sparse_bytes = reinterpret_cast<const std::uint8_t*>(sparse.data());
  mark_bytes(sparse_bytes, max_chunk_words, summary.data());
  mark_bytes(summary.data(), summary_words, out);
  std::uint8_t* next = out + summary_words;
  const auto keep = [&](const std::uint8_t* word, unsigned set) HWY_ATTR {
    shuffle_bytes<false>(word, byte_routes.together[set].data(), next);
    next += __builtin_popcountll(set);
  };
#pragma GCC unroll 8
  for (std::size_t word = 0; word < summary_words; ++word)
    keep(&summary[word * sizeof(Word)], out[word]);
  for (std::size_t first = 0; first < max_chunk_words; first += 64) {
    for (std::uint64_t mixed = mixed_words(out, first); mixed != 0; mixed &= mixed - 1) {
      const std::size_t word = first + static_cast<unsigned>(__builtin_ctzll(mixed));
      keep(sparse_bytes + word * sizeof(Word), summary[word]);
    }
  }
  return next - out;
}

inline void unpack(const std::uint8_t* HWY_RESTRICT in, int word_states, Word* HWY_RESTRICT out) {
  const std::uint8_t* sets = in + summary_words;
  const std::uint8_t* next = sets;
  for (std::size_t first = 0; first < max_chunk_words; first += 64) {
    next += __builtin_popcountll(mixed_words(in, first));
  }
  constexpr std::size_t lines = max_chunk_words / line_words;
  std::array<std::uint8_t, (summary_words - lines) * sizeof(Word)> inverted;
  for (std::size_t word = lines; word < summary_words; ++word) {
    shuffle_bytes<false>(next, byte_routes.apart[in[word]].data(),
                         &inverted[(word - lines) * sizeof(Word)]);
    next += __builtin_popcountll(in[word]);
  }

  const hn::CappedTag<Word, line_words> tag;
  const auto full = hn::Set(tag, (Word{1} << word_states) - 1);
  static constexpr std::array<Word, line_words> lane_bits{1, 2, 4, 8, 16, 32, 64, 128};
#pragma GCC unroll 6
  for (std::size_t line = 0; line < lines; ++line) {
    const auto flags = hn::Set(tag, inverted[line]);
#pragma GCC unroll 8
    for (std::size_t part = 0; part < line_words; part += hn::Lanes(tag)) {
      const auto is_dense = hn::TestBit(flags, hn::LoadU(tag, &lane_bits[part]));
      hn::StoreU(hn::IfThenElseZero(is_dense, full), tag, out + line * line_words + part);
    }
  }
  for (std::size_t first = 0; first < max_chunk_words; first += 64) {
    Word* const words = out + first;
    for (std::uint64_t mixed = mixed_words(in, first); mixed != 0; mixed &= mixed - 1) {
      const std::uint64_t set = *sets++;
      shuffle_bytes<true>(
          next, byte_routes.apart[set].data(),
          reinterpret_cast<std::uint8_t*>(words + static_cast<unsigned>(__builtin_ctzll(mixed))));
      next += __builtin_popcountll(set);
    }
  }
}

}  // namespace tilebase::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
