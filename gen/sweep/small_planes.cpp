// The sweep for planes of up to seven tiles, which come in millions. A plane is then one short
// chunk, and a visit costs more than its bits do. So an even plane and its odd one are visited as a
// pair, and a pair sleeps until a neighbour has a state, and again once it is full.
#include <algorithm>
#include <atomic>

#include "gen/sweep/shuffle.hpp"
#include "gen/sweep/step.hpp"
#include "lookup/os/each_cpu.hpp"

namespace tilebase {
namespace {

template <std::size_t Words>  // of a plane
class SmallPlanes final : public Expander {
 public:
  SmallPlanes(const Space& space, const Kernels& kernels, Job& job)
      : space_(space),
        job_(job),
        pair_states_(2 * plane_size(space.tiles())),
        shuffles_(shuffles_of(space, kernels)) {}

  // A share has the one chunk of every plane, or none.
  std::uint64_t expand(const Step& step, std::size_t begin, std::size_t end) override {
    if (begin == end) return 0;
    if (awake_.empty()) wake_at_start(step);
    std::atomic<std::uint64_t> found = 0;
    const auto task = [&](std::uint64_t first, std::uint64_t last) {
      found.fetch_add(visit_pairs(step, first, last), std::memory_order_relaxed);
    };
    job_.for_ranges(step.planes.size() / 2, task_words / (2 * Words), std::cref(task));
    return found;
  }

 private:
  using Pair = std::array<Word, 2 * Words>;

  void wake_at_start(const Step& step) {
    awake_ = std::vector<std::atomic<bool>>(space_.planes() / 2);
    for (std::uint32_t even = 0; even < space_.planes(); even += 2) {
      if (std::size_t{step.missing[even]} + step.missing[even + 1] == pair_states_) continue;
      awake_[even / 2].store(true, std::memory_order_relaxed);
      wake_around(even);
    }
  }

  void wake_around(std::uint32_t plane) {
    for (const Edge edge : space_.edges(plane)) {
      awake_[edge.even_neighbour / 2].store(true, std::memory_order_relaxed);
    }
  }

  TILEBASE_FOR_EACH_CPU std::uint64_t visit_pairs(const Step& step, std::size_t begin,
                                                  std::size_t end) noexcept {
    // A move of one of the order's tiles leads far off in the bitmap, so it is fetched this early.
    constexpr std::size_t pairs_ahead = Words > group_words ? 1 : 12;
    // Copies, which the bytes written cannot alias.
    const auto* const from = reinterpret_cast<const Pair*>(step.from);
    auto* const to = reinterpret_cast<Pair*>(step.to);
    const std::uint32_t* const planes = step.planes.data();
    const std::uint8_t* const was_changed = step.was_changed;
    std::uint8_t* const changed = step.changed;
    std::uint16_t* const missing = step.missing;
    std::atomic<bool>* const awake = awake_.data();
    const std::span<Word* const> code_bits = step.code_bits;
    const std::size_t untouched = pair_states_;
    const std::size_t last = step.planes.size() - 1;
    const auto has_news = [&](Edge edge) {
      return (was_changed[edge.even_neighbour] | was_changed[edge.even_neighbour ^ 1]) != 0;
    };
    ChunkBuffer out;
    ChunkBuffer spare;
    std::uint64_t found = 0;
    for (std::size_t at = 2 * begin; at < 2 * end; at += 2) {
      const std::uint32_t even = planes[at];
      if (!awake[even / 2].load(std::memory_order_relaxed)) continue;
      const Pair known = from[even / 2];
      const std::size_t wanted = missing[even] + missing[even + 1];
      if (wanted == 0) {
        to[even / 2] = known;
        awake[even / 2].store(false, std::memory_order_relaxed);
        continue;
      }

      for (const Edge edge : space_.edges(planes[std::min(at + 2 * pairs_ahead, last)])) {
        if (Words > 1 && !has_news(edge)) continue;
        for (std::size_t word = 0; word < 2 * Words; word += line_words)
          __builtin_prefetch(&from[edge.even_neighbour / 2][word]);
        if (Words > 1) __builtin_prefetch(&from[edge.even_neighbour / 2].back());
      }

      Pair all = known;
      for (const Edge edge : space_.edges(even)) {
        const Pair& other = from[edge.even_neighbour / 2];
        // One word costs less to take than to ask about.
        if ((Words > 1 || edge.reordering != same_order) && !has_news(edge)) continue;
        if (edge.reordering == same_order) {
          for (std::size_t word = 0; word < 2 * Words; ++word) all[word] |= other[word];
        } else {
          const Word* moved = shuffles_[edge.reordering].pull_pair(other.data(), out, spare);
          const std::size_t swap = edge.even_neighbour % 2 * Words;
          for (std::size_t word = 0; word < Words; ++word) {
            all[word] |= moved[swap + word];
            all[Words + word] |= moved[Words - swap + word];
          }
        }
      }
      to[even / 2] = all;

      std::array<int, 2> fresh{};
      for (std::size_t word = 0; word < 2 * Words; ++word) all[word] ^= known[word];
#pragma GCC unroll 42
      for (std::size_t word = 0; word < Words; ++word) {
        fresh[0] += count_bits(all[word]);
        fresh[1] += count_bits(all[Words + word]);
      }
      for (Word* bitmap : code_bits) {
        for (std::size_t word = 0; word < 2 * Words; ++word)
          bitmap[even * Words + word] |= all[word];
      }
      if (wanted == untouched && fresh[0] + fresh[1] > 0) wake_around(even);
      for (std::uint32_t odd = 0; odd < 2; ++odd) {
        missing[even + odd] = static_cast<std::uint16_t>(missing[even + odd] - fresh[odd]);
        changed[even + odd] = fresh[odd] > 0 ? 1 : 0;
        found += fresh[odd];
      }
    }
    return found;
  }

  const Space& space_;
  Job& job_;
  std::size_t pair_states_;
  std::vector<Shuffle> shuffles_;
  // By pair. Any task may wake one, and the schedule decides only whether that pair's first visit
  // comes a step early and finds nothing.
  std::vector<std::atomic<bool>> awake_;
};

}  // namespace

std::unique_ptr<Expander> small_plane_expander(const Space& space, const Kernels& kernels,
                                               Job& job) {
  const std::span<const std::uint8_t> colours = space.colours();
  // One step must visit both planes of a pair.
  if (!space.is_paired() || (!colours.empty() && colours[0] != colours[1])) return nullptr;
  switch (words_of(space.tiles())) {
    case 1: return std::make_unique<SmallPlanes<1>>(space, kernels, job);
    case group_words: return std::make_unique<SmallPlanes<group_words>>(space, kernels, job);
    case strip_words: return std::make_unique<SmallPlanes<strip_words>>(space, kernels, job);
    default: return nullptr;
  }
}

}  // namespace tilebase
