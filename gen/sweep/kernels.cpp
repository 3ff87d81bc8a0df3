// Highway compiles this file once for each target. Only its headers are used, and the choice of
// target is made at the foot of the file: loading its shared library takes 5 ms, which is fifty
// times the 3x3 sweep.
#include "gen/sweep/kernels.hpp"

#include <cstring>

#include "lookup/table/bytes.hpp"

// Highway's own assertions would need the library.
#define HWY_IS_DEBUG_BUILD 0
#if !defined(__x86_64__)
#define HWY_COMPILE_ONLY_STATIC
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gen/sweep/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "gen/sweep/packing_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilebase::HWY_NAMESPACE {
namespace {

HWY_INLINE void fetch(const Word* line) { __builtin_prefetch(line, 0, 2); }

// Calls step(tag, index) over `words` words: whole vectors, then narrower ones for the rest.
// Meanwhile it fetches as many words of each chunk `ahead`.
template <std::size_t Chunks, class Step>
HWY_INLINE void for_each_vector(std::size_t words, std::array<const Word*, Chunks> ahead,
                                const Step& step) {
  std::size_t at = 0;
  const hn::CappedTag<Word, line_words> whole;
  for (; at + line_words <= words; at += line_words) {
    for (const Word* chunk : ahead) fetch(chunk + at);
#pragma GCC unroll 8
    for (std::size_t part = 0; part < line_words; part += hn::Lanes(whole)) step(whole, at + part);
  }
  for (const Word* chunk : ahead) fetch(chunk + words - 1);
  const auto run = [&](auto tag) HWY_ATTR {
    for (; at + hn::Lanes(tag) <= words; at += hn::Lanes(tag)) step(tag, at);
  };
  run(hn::CappedTag<Word, 2>());
  run(hn::CappedTag<Word, 1>());
}

// Whole groups of six words change places.
void exchange_8(const Word* HWY_RESTRICT in, Word* HWY_RESTRICT out, std::size_t /*words*/,
                const Word* ahead) {
#pragma GCC unroll 8
  for (int first = 0; first < 8; ++first) {
#pragma GCC unroll 7
    for (int second = 0; second < 7; ++second) {
      const std::pair<int, int> source = exchanged(first, second);
      fetch(ahead + first * strip_words + second * group_words);
      std::memcpy(out + first * strip_words + second * group_words,
                  in + source.first * strip_words + source.second * group_words,
                  group_words * sizeof(Word));
    }
  }
}

// In a group of six words, each word hands one of its five 12-bit fields to each of the others:
// from word `source` to word `target`, it shifts by left - right and lands under the mask.
struct FieldRoutes {
  using Table = std::array<std::array<Word, 8>, group_words>;
  alignas(64) Table left{}, right{}, mask{};

  constexpr FieldRoutes() {
    for (int target = 0; target < 6; ++target) {
      for (int field = 0; field < 5; ++field) {
        const std::pair<int, int> source = exchanged(target, field);
        const int shift = 12 * (field - source.second);
        left[source.first][target] = std::max(shift, 0);
        right[source.first][target] = std::max(-shift, 0);
        mask[source.first][target] = Word{0xfff} << 12 * field;
      }
    }
  }
};

void exchange_6(const Word* HWY_RESTRICT in, Word* HWY_RESTRICT out, std::size_t words,
                const Word* ahead) {
  static constexpr FieldRoutes routes;
#if HWY_ARCH_WASM  // its vectors cannot shift each lane by its own count
  for (std::size_t group = 0; group < words; group += group_words) {
#pragma GCC unroll 6
    for (std::size_t target = 0; target < group_words; ++target) {
      Word sum = 0;
#pragma GCC unroll 6
      for (std::size_t source = 0; source < group_words; ++source) {
        sum |= in[group + source] << routes.left[source][target] >> routes.right[source][target] &
               routes.mask[source][target];
      }
      out[group + target] = sum;
    }
  }
#else
  const auto route = [&](auto tag, std::size_t target) HWY_ATTR {
    for (std::size_t group = 0; group < words; group += group_words) {
      if (target == 0) fetch(ahead + group);
      auto sum = hn::Zero(tag);
#pragma GCC unroll 6
      for (std::size_t source = 0; source < group_words; ++source) {
        auto field = hn::Set(tag, in[group + source]);
        // A field moves left on its way to an earlier word, and right on its way to a later one.
        if (target + 1 < source) {
          field = hn::Shl(field, hn::LoadU(tag, &routes.left[source][target]));
        }
        if (source + 2 < std::min(target + hn::Lanes(tag), group_words)) {
          field = hn::Shr(field, hn::LoadU(tag, &routes.right[source][target]));
        }
        sum = hn::OrAnd(sum, field, hn::LoadU(tag, &routes.mask[source][target]));
      }
      hn::StoreU(sum, tag, out + group + target);
    }
  };
  const hn::CappedTag<Word, 4> four;
  const hn::CappedTag<Word, 2> two;
#pragma GCC unroll 4
  for (std::size_t target = 0; target < 4; target += hn::Lanes(four)) route(four, target);
#pragma GCC unroll 2
  for (std::size_t target = 4; target < 6; target += hn::Lanes(two)) route(two, target);
#endif
}

// Inside a word, the digits (low, low + gap - 1) and (low + gap, low) trade places. For one gap,
// all such pairs are equally far apart, so that one mask and one shift move them all.
template <int Radix, int Gap>
struct Trade {
  static constexpr int unit = static_cast<int>(plane_size(Radix - 2));
  static constexpr int shift = (Gap * (Radix - 2) + 1) * unit;

  static constexpr Word lower_halves() {
    Word mask = 0;
    for (int base = 0; base < 60; base += static_cast<int>(plane_size(Radix))) {
      for (int low = 0; low + Gap < Radix; ++low) {
        mask |= ((Word{1} << unit) - 1) << (base + (low * Radix + Gap - 1) * unit);
      }
    }
    return mask;
  }
};

template <int Radix, int Gap = 1, class Tag, class Vector>
HWY_INLINE Vector traded(Tag tag, Vector bits) {
  constexpr Word lower = Trade<Radix, Gap>::lower_halves();
  constexpr int shift = Trade<Radix, Gap>::shift;
  Vector sum = hn::Zero(tag);
  if constexpr (Gap + 1 < Radix) sum = traded<Radix, Gap + 1>(tag, bits);
  sum = hn::OrAnd(sum, hn::ShiftRight<shift>(bits), hn::Set(tag, lower));
  return hn::OrAnd(sum, hn::ShiftLeft<shift>(bits), hn::Set(tag, lower << shift));
}

template <int Radix>
void exchange_in_word(const Word* HWY_RESTRICT in, Word* HWY_RESTRICT out, std::size_t words,
                      const Word* ahead) {
  for_each_vector(words, std::array{ahead}, [&](auto tag, std::size_t at) HWY_ATTR {
    hn::StoreU(traded<Radix>(tag, hn::LoadU(tag, in + at)), tag, out + at);
  });
}

// For each word of a chunk, the triples of bits whose digits above radix 3 have an odd sum.
constexpr ChunkBuffer odd_triples() {
  ChunkBuffer triples{};
  for (std::size_t triple = 0; triple < max_chunk_words * 20; ++triple) {
    std::size_t sum = 0;
    for (std::size_t radix = 4, rest = triple; rest != 0; rest /= radix++) sum += rest % radix;
    if (sum % 2 == 1) triples[triple / 20] |= Word{7} << triple % 20 * 3;
  }
  return triples;
}

// A triple turns up by one bit if its last three tiles are an even permutation, and down if not.
template <bool Odd>
void exchange_3(const Word* HWY_RESTRICT in, Word* HWY_RESTRICT out, std::size_t words,
                const Word* ahead) {
  static constexpr ChunkBuffer odd = odd_triples();
  static constexpr Word first = 0x0249249249249249;
  for_each_vector(words, std::array{ahead}, [&](auto tag, std::size_t at) HWY_ATTR {
    const auto bits = hn::LoadU(tag, in + at);
    const auto marked = hn::And(bits, hn::LoadU(tag, odd.data() + at));
    const auto up = Odd ? marked : hn::Xor(bits, marked);
    const auto down = hn::Xor(bits, up);
    auto sum = hn::And(hn::ShiftLeft<1>(up), hn::Set(tag, first * 6));
    sum = hn::OrAnd(sum, hn::ShiftRight<2>(up), hn::Set(tag, first));
    sum = hn::OrAnd(sum, hn::ShiftRight<1>(down), hn::Set(tag, first * 3));
    sum = hn::OrAnd(sum, hn::ShiftLeft<2>(down), hn::Set(tag, first * 4));
    hn::StoreU(sum, tag, out + at);
  });
}

// Plain loads beat the gather instructions. `words` is a multiple of group_words.
void gather(const Word* HWY_RESTRICT in, const std::uint16_t* HWY_RESTRICT source,
            Word* HWY_RESTRICT out, std::size_t words, const Word* ahead) {
  for (std::size_t group = 0; group < words; group += group_words) {
    fetch(ahead + group);
#pragma GCC unroll 6
    for (std::size_t word = 0; word < group_words; ++word) {
      out[group + word] = in[source[group + word]];
    }
  }
}

void add(const Word* HWY_RESTRICT bits, Word* HWY_RESTRICT sum, std::size_t words) {
  for_each_vector<0>(words, {}, [&](auto tag, std::size_t at) HWY_ATTR {
    hn::StoreU(hn::Or(hn::LoadU(tag, sum + at), hn::LoadU(tag, bits + at)), tag, sum + at);
  });
}

template <std::size_t Count>
HWY_INLINE std::uint32_t absorb_some(const Word* const* sources, Ahead ahead,
                                     Word* HWY_RESTRICT reached, Word* HWY_RESTRICT fresh,
                                     std::size_t words) {
  std::array<const Word*, Count> in{};
  std::copy_n(sources, Count, in.begin());
  const hn::CappedTag<Word, 8> whole;
  auto counts = hn::Zero(whole);
  Word count = 0;
  for_each_vector(words, ahead, [&](auto tag, std::size_t at) HWY_ATTR {
    const auto known = hn::LoadU(tag, reached + at);
    auto all = known;
    for (const Word* source : in) all = hn::Or(all, hn::LoadU(tag, source + at));
    const auto found = hn::Xor(all, known);
    hn::StoreU(all, tag, reached + at);
    if (fresh != nullptr) hn::StoreU(found, tag, fresh + at);
#if HWY_ARCH_WASM || HWY_TARGET == HWY_SCALAR  // these count bits faster in a word than in a lane
    for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane) {
      count += __builtin_popcountll(hn::ExtractLane(found, lane));
    }
#else
    // Highway counts a word's bits with twice the instructions.
    const hn::Repartition<std::uint8_t, decltype(tag)> bytes;
    const auto in_words = hn::SumsOf8(hn::PopulationCount(hn::BitCast(bytes, found)));
    if constexpr (std::is_same_v<decltype(tag), hn::CappedTag<Word, 8>>) {
      counts = hn::Add(counts, in_words);
    } else {
      count += hn::GetLane(hn::SumOfLanes(tag, in_words));
    }
#endif
  });
  return static_cast<std::uint32_t>(count + hn::GetLane(hn::SumOfLanes(whole, counts)));
}

std::uint32_t absorb(std::span<const Word* const> sources, Ahead ahead, Word* reached, Word* fresh,
                     std::size_t words) {
  switch (sources.size()) {
    case 1: return absorb_some<1>(sources.data(), ahead, reached, fresh, words);
    case 2: return absorb_some<2>(sources.data(), ahead, reached, fresh, words);
    case 3: return absorb_some<3>(sources.data(), ahead, reached, fresh, words);
    default: return absorb_some<max_merged>(sources.data(), ahead, reached, fresh, words);
  }
}

void spread(std::span<const Word* const> bitmaps, std::size_t words, int word_states,
            std::uint8_t* HWY_RESTRICT out) {
  const hn::CappedTag<std::uint8_t, 64> tag;
  for (std::size_t word = 0; word < words; ++word, out += word_states) {
    for (int state = 0; state < word_states; state += static_cast<int>(hn::Lanes(tag))) {
      auto bytes = hn::Zero(tag);
      auto bit = hn::Set(tag, 1);
      for (const Word* bitmap : bitmaps) {
        std::array<std::uint8_t, sizeof(Word)> mask{};
        store_little(bitmap[word] >> state, mask.data());
        bytes = hn::Or(bytes, hn::IfThenElseZero(hn::LoadMaskBits(tag, mask.data()), bit));
        bit = hn::Add(bit, bit);
      }
      hn::StoreU(bytes, tag, out + state);
    }
  }
}

constexpr Kernels kernels_named(std::string_view name) {
  return {name,
          exchange_8,
          exchange_6,
          exchange_in_word<5>,
          exchange_in_word<4>,
          exchange_3<false>,
          exchange_3<true>,
          gather,
          add,
          absorb,
          spread,
          pack,
          unpack};
}

}  // namespace
}  // namespace tilebase::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilebase {

std::vector<const Kernels*> supported_kernels() {
  std::vector<const Kernels*> sets;
#if defined(__x86_64__)
  [[maybe_unused]] const bool sse4 = __builtin_cpu_supports("sse4.2") &&
                                     __builtin_cpu_supports("pclmul") &&
                                     __builtin_cpu_supports("aes");
  [[maybe_unused]] const bool avx2 =
      sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  [[maybe_unused]] const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") &&
                                       __builtin_cpu_supports("avx512dq") &&
                                       __builtin_cpu_supports("avx512bw");
#if HWY_TARGETS & HWY_AVX3
  static constexpr Kernels for_avx512 = N_AVX3::kernels_named("avx512");
  if (avx512) sets.push_back(&for_avx512);
#endif
#if HWY_TARGETS & HWY_AVX2
  static constexpr Kernels for_avx2 = N_AVX2::kernels_named("avx2");
  if (avx2) sets.push_back(&for_avx2);
#endif
#if HWY_TARGETS & HWY_SSE4
  static constexpr Kernels for_sse4 = N_SSE4::kernels_named("sse4");
  if (sse4) sets.push_back(&for_sse4);
#endif
#endif
  static constexpr Kernels baseline = HWY_STATIC_DISPATCH(kernels_named)("baseline");
  sets.push_back(&baseline);
  return sets;
}

}  // namespace tilebase
#endif
