#include "gen/sweep/sweep.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <numeric>
#include <utility>

#include "lookup/os/each_cpu.hpp"

namespace tilebase {
namespace {

// The words that one task grows. More costs less in scheduling; fewer evens out the threads at the
// end of a frontier, and answers a stop sooner.
constexpr std::size_t task_words = 16384;

}  // namespace

// It is here so that a job need not know what kernels there are.
const Kernels& Job::kernels() const {
  return *(options_.kernels != nullptr ? options_.kernels : supported_kernels().front());
}

Sweep::Sweep(const Space& space, DepthCode code, Job& job)
    : space_(space),
      code_(code),
      job_(job),
      kernels_(job.kernels()),
      geometry_(space.tiles()),
      shuffles_(shuffles_of(space, kernels_)),
      awake_((space.layouts() + 1) / 2),
      reached_(space.seeds().size()) {
  result_.share = Share(geometry_.plane_chunks, job.peers().index(), job.peers().count());
  full_chunk_.assign(geometry_.chunk_words, (Word{1} << geometry_.word_states) - 1);
  if (share().is_split()) border_.emplace(space, share(), job);
  missing_.assign(space.layouts() * share().size,
                  static_cast<std::uint16_t>(geometry_.chunk_states()));
  const std::span<const std::uint8_t> colours = space.colours();
  goes_in_pairs_ = space.is_paired() && (colours.empty() || colours[0] == colours[1]);
  for (std::size_t side = 0; side < 2; ++side) {
    const bool own_bitmap = side == 0 || colours.empty();
    if (own_bitmap) bitmaps_[side] = Bitmap(missing_.size() * geometry_.chunk_words, job);
    sides_[side].reached = bitmaps_[own_bitmap ? side : 0].data();
    sides_[side].changed.resize(missing_.size());
    for (std::uint32_t layout = 0; layout < space.layouts(); ++layout) {
      if (colours.empty() || colours[layout] == side) sides_[side].layouts.push_back(layout);
    }
  }
  result_.counts.push_back(reached_);
  for (const Rank seed : space.seeds()) plant(seed);
}

void Sweep::plant(Rank seed) {
  const Rank index = seed % plane_size(geometry_.tiles);
  if (!share().has(index / geometry_.chunk_states())) return;
  const std::size_t chunk = share().slot(space_.layout_of(seed), index / geometry_.chunk_states());
  const std::size_t bit = index % geometry_.chunk_states();
  sides_[0].reached[chunk * geometry_.chunk_words + bit / geometry_.word_states] |=
      Word{1} << bit % geometry_.word_states;
  sides_[0].changed[chunk] = 1;
  --missing_[chunk];
  awake_[space_.layout_of(seed) / 2] = true;
  wake_around(space_.layout_of(seed));
}

bool Sweep::advance() {
  if (reached_ == space_.states()) return false;
  recording_.clear();
  const unsigned code = make_room_for_code(depth());
  for (std::size_t bit = 0; code >> bit != 0; ++bit) {
    if ((code >> bit & 1) != 0) recording_.push_back(result_.code_bits[bit].data());
  }

  std::array<std::uint64_t, 2> sums{grow_frontier(),
                                    job_.is_watched() ? chunks_begun_and_full() : 0};
  job_.peers().sum(sums);
  const auto [found, begun_and_full] = sums;
  if (found == 0) return false;
  result_.counts.push_back(found);
  reached_ += found;
  if (!job_.is_watched()) return true;
  // The states come in a burst, long after the work has spread to every chunk and well before the
  // last one fills. The mean of the three curves keeps better time than any one.
  const auto chunks = static_cast<double>(space_.layouts() * geometry_.plane_chunks);
  const double curves = static_cast<double>(begun_and_full) / chunks +
                        static_cast<double>(reached_) / static_cast<double>(space_.states());
  job_.report({"sweep", depth() - 1, reached_, space_.states(), curves / 3});
  return true;
}

std::vector<ChunkArray> Sweep::state() {
  const auto array = [](auto* items, std::size_t each) {
    return ChunkArray{reinterpret_cast<std::uint8_t*>(items), each * sizeof *items};
  };
  Side& latest = sides_[1 - depth() % 2];
  std::vector arrays{array(latest.changed.data(), 1), array(missing_.data(), 1),
                     array(latest.reached, geometry_.chunk_words)};
  for (Bitmap& bits : result_.code_bits)
    arrays.push_back(array(bits.data(), geometry_.chunk_words));
  return arrays;
}

void Sweep::resume(const std::vector<std::uint64_t>& counts, const std::function<void()>& fill) {
  assert(depth() == 1);
  result_.counts = counts;
  reached_ = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  for (int past = 1; past < depth(); ++past) make_room_for_code(past);
  fill();
  for (std::atomic<bool>& awake : awake_) awake.store(true, std::memory_order_relaxed);
  const Word* latest = sides_[1 - depth() % 2].reached;
  Word* other = sides_[depth() % 2].reached;
  if (other == latest) return;
  job_.for_ranges(missing_.size() * geometry_.chunk_words, task_words,
                  [&](std::uint64_t begin, std::uint64_t end) {
                    std::copy(latest + begin, latest + end, other + begin);
                  });
}

// A search that ended at once must still leave the bitmaps that a table is written from.
SweepResult Sweep::finish() && {
  for (const int depth : {1, 2}) make_room_for_code(depth);
  return std::move(result_);
}

// Returns the code.
unsigned Sweep::make_room_for_code(int depth) {
  const unsigned code = code_ != nullptr ? code_(depth) : 0;
  while (code >> result_.code_bits.size() != 0) {
    result_.code_bits.emplace_back(missing_.size() * geometry_.chunk_words, job_);
  }
  return code;
}

std::uint64_t Sweep::grow_frontier() {
  from_ = &sides_[1 - depth() % 2];
  to_ = &sides_[depth() % 2];
  std::fill(to_->changed.begin(), to_->changed.end(), 0);
  std::atomic<std::uint64_t> found = 0;
  const auto grow_chunks = [&](std::uint64_t first, std::uint64_t last) {
    const std::uint64_t before = (share().first + first) * to_->layouts.size();
    const auto visit = [&](std::uint64_t begin, std::uint64_t end) {
      found.fetch_add(grow_range(before + begin, before + end), std::memory_order_relaxed);
    };
    job_.for_ranges((last - first) * to_->layouts.size(), task_words / geometry_.chunk_words,
                    std::cref(visit));
  };
  if (!border_) {
    grow_chunks(0, share().size);
    return found;
  }
  const std::array<const Word*, 1> bitmaps{from_->reached};
  const auto take = [&](const Border::Label& label, const Word* bits) {
    found.fetch_add(grow_from_border(share().slot(label.layout, label.index), bits),
                    std::memory_order_relaxed);
  };
  border_->exchange({to_->layouts, bitmaps, from_->changed.data()}, grow_chunks, take);
  return found;
}

void Sweep::wake_around(std::uint32_t layout) {
  for (const Edge edge : space_.edges(layout)) {
    awake_[edge.even_neighbour / 2].store(true, std::memory_order_relaxed);
  }
}

// Planes of less than a chunk come in millions, and a visit costs more than their bits do. So a
// pair is visited as one, and sleeps until a neighbour has a state and again once it is full. It
// belongs to the range that has its even layout.
template <std::size_t Words>
TILEBASE_FOR_EACH_CPU std::uint64_t Sweep::grow_pairs(std::size_t begin, std::size_t end) noexcept {
  using Pair = std::array<Word, 2 * Words>;
  // A move of one of the order's tiles leads far off in the bitmap, so it is fetched this early.
  constexpr std::size_t pairs_ahead = Words > group_words ? 1 : 12;
  const auto* const from = reinterpret_cast<const Pair*>(from_->reached);
  auto* const to = reinterpret_cast<Pair*>(to_->reached);
  const std::uint32_t* const layouts = to_->layouts.data();
  const std::uint8_t* const was_changed = from_->changed.data();
  std::uint8_t* const changed = to_->changed.data();
  std::uint16_t* const missing = missing_.data();
  std::atomic<bool>* const awake = awake_.data();
  const std::span<Word* const> recording = recording_;
  const std::size_t untouched = 2 * geometry_.chunk_states();
  ChunkBuffer out;
  ChunkBuffer spare;
  const std::size_t last = to_->layouts.size() - 1;
  const auto has_news = [&](Edge edge) {
    return (was_changed[edge.even_neighbour] | was_changed[edge.even_neighbour ^ 1]) != 0;
  };
  std::uint64_t found = 0;
  for (std::size_t at = begin + begin % 2; at < end; at += 2) {
    const std::uint32_t even = layouts[at];
    if (!awake[even / 2].load(std::memory_order_relaxed)) continue;
    const Pair known = from[even / 2];
    const std::size_t wanted = missing[even] + missing[even + 1];
    if (wanted == 0) {
      to[even / 2] = known;
      awake[even / 2].store(false, std::memory_order_relaxed);
      continue;
    }
    Pair all = known;
    for (const Edge edge : space_.edges(layouts[std::min(at + 2 * pairs_ahead, last)])) {
      if (Words > 1 && !has_news(edge)) continue;
      for (std::size_t word = 0; word < 2 * Words; word += line_words)
        __builtin_prefetch(&from[edge.even_neighbour / 2][word]);
      if (Words > 1) __builtin_prefetch(&from[edge.even_neighbour / 2].back());
    }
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
    for (Word* bitmap : recording) {
      for (std::size_t word = 0; word < 2 * Words; ++word) bitmap[even * Words + word] |= all[word];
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

// Visits go through every layout for one chunk before the next chunk, because most edges stay
// within a chunk and so share their sources.
std::uint64_t Sweep::grow_range(std::uint64_t begin, std::uint64_t end) {
  const std::vector<std::uint32_t>& layouts = to_->layouts;
  switch (goes_in_pairs_ ? geometry_.chunk_words : 0) {
    case 1: return grow_pairs<1>(begin, end);
    case group_words: return grow_pairs<group_words>(begin, end);
    case strip_words: return grow_pairs<strip_words>(begin, end);
    default: break;
  }
  Scratch scratch;
  std::uint64_t found = 0;
  std::size_t next = begin % layouts.size();
  for (std::uint64_t visit = begin; visit < end; next = 0) {
    const ChunkPlace place(geometry_.tiles, visit / layouts.size());
    const ChunkPlace later(geometry_.tiles, (place.index + 1) % geometry_.plane_chunks);
    for (; next < layouts.size() && visit < end; ++next, ++visit) {
      look_ahead(layouts[geometry_.plane_chunks > 1 ? next : (next + 1) % layouts.size()], later,
                 scratch.upcoming);
      found += grow(layouts[next], place, scratch);
    }
  }
  return found;
}

// With two bitmaps, the one that is written lacks the last frontier.
inline void Sweep::catch_up(std::size_t chunk) {
  const Side& from = *from_;
  if (from.changed[chunk] == 0) return;
  const std::size_t words = geometry_.chunk_words;
  kernels_.add(from.reached + chunk * words, to_->reached + chunk * words, words);
}

inline std::uint32_t Sweep::absorb(std::size_t chunk, std::span<const Word* const> pulled,
                                   Scratch& scratch) {
  ChunkBuffer& fresh = scratch.spare;
  Ahead ahead;
  for (const Word*& one : ahead) one = scratch.upcoming.take(fresh.data());
  Side& to = *to_;
  const std::size_t words = geometry_.chunk_words;
  Word* const kept = recording_.empty() ? nullptr : fresh.data();
  const std::uint32_t found =
      kernels_.absorb(pulled, ahead, to.reached + chunk * words, kept, words);
  if (found == 0) return 0;
  for (Word* bitmap : recording_) kernels_.add(fresh.data(), bitmap + chunk * words, words);
  missing_[chunk] = static_cast<std::uint16_t>(missing_[chunk] - found);
  to.changed[chunk] = 1;
  return found;
}

// A move maps a full chunk onto the whole of its neighbour, so a last visit seldom needs a pull.
// Without colours, the neighbour may have been filled by this very frontier.
inline bool Sweep::is_beside_full(std::uint32_t layout, const ChunkPlace& place) const {
  const Share own = share();
  const bool is_late = missing_[own.slot(layout, place.index)] < geometry_.chunk_states() / 4;
  if (!is_late || space_.colours().empty()) return false;
  return std::ranges::any_of(space_.edges(layout), [&](Edge edge) {
    const Shuffle& shuffle = shuffles_[edge.reordering];
    if (shuffle.sources() > 1) return false;
    const std::size_t index = shuffle.source_chunk(place, 0);
    return own.has(index) && missing_[own.slot(space_.neighbour(layout, edge), index)] == 0;
  });
}

// Lists the chunks that a later visit will read.
inline void Sweep::look_ahead(std::uint32_t layout, const ChunkPlace& place,
                              Upcoming& upcoming) const {
  const Share own = share();
  const std::size_t words = geometry_.chunk_words;
  upcoming.clear();
  if (!own.has(place.index) || missing_[own.slot(layout, place.index)] == 0) return;
  if (!is_beside_full(layout, place)) {
    for (const Edge edge : space_.edges(layout)) {
      const Shuffle& shuffle = shuffles_[edge.reordering];
      if (shuffle.sources() > 1) continue;
      const std::size_t index = shuffle.source_chunk(place, 0);
      const std::size_t slot = own.slot(space_.neighbour(layout, edge), index);
      if (own.has(index) && from_->changed[slot] != 0) upcoming.add(from_->reached + slot * words);
    }
    if (upcoming.is_empty()) return;
  }
  const std::size_t start = own.slot(layout, place.index) * words;
  for (const Word* bitmap : recording_) upcoming.add(bitmap + start);
  upcoming.add(to_->reached + start);
}

std::uint32_t Sweep::grow(std::uint32_t layout, const ChunkPlace& place, Scratch& scratch) {
  const Share own = share();
  const std::size_t chunk = own.slot(layout, place.index);
  catch_up(chunk);
  if (missing_[chunk] == 0) return 0;
  if (is_beside_full(layout, place)) {
    return absorb(chunk, std::array<const Word*, 1>{full_chunk_.data()}, scratch);
  }

  const Side& from = *from_;
  const std::size_t words = geometry_.chunk_words;
  std::array<const Word*, max_merged> pulled{};
  std::size_t waiting = 0;
  std::uint32_t found = 0;
  for (const Edge edge : space_.edges(layout)) {
    const std::uint32_t neighbour = space_.neighbour(layout, edge);
    // A chunk that did not change has nothing to give that it has not given.
    const auto source = [&](std::size_t index) -> const Word* {
      const std::size_t slot = own.slot(neighbour, index);
      return own.has(index) && from.changed[slot] != 0 ? from.reached + slot * words : nullptr;
    };
    pulled[waiting] =
        shuffles_[edge.reordering].pull(place, space_.is_odd(neighbour), source,
                                        scratch.pulled[waiting], scratch.spare, &scratch.upcoming);
    if (pulled[waiting] != nullptr && ++waiting == max_merged) {
      found += absorb(chunk, {pulled.data(), std::exchange(waiting, 0)}, scratch);
    }
  }
  return waiting == 0 ? found : found + absorb(chunk, {pulled.data(), waiting}, scratch);
}

// This may come before the chunk's own visit or after it.
std::uint32_t Sweep::grow_from_border(std::size_t chunk, const Word* bits) {
  if (missing_[chunk] == 0) return 0;
  catch_up(chunk);
  Scratch scratch;
  return absorb(chunk, {&bits, 1}, scratch);
}

// A full chunk counts as both. It is only for the progress, so of many chunks it takes a sample.
std::uint64_t Sweep::chunks_begun_and_full() const {
  std::uint64_t count = 0;
  const std::size_t every = missing_.size() / 50'000 | 1;
  for (std::size_t chunk = 0; chunk < missing_.size(); chunk += every) {
    const std::uint16_t missing = missing_[chunk];
    count += (missing != geometry_.chunk_states() ? 1 : 0) + (missing == 0 ? 1 : 0);
  }
  return std::min<std::uint64_t>(count * every, 2 * missing_.size());
}

SweepResult sweep(const Space& space, DepthCode code, Job& job) {
  Sweep search(space, code, job);
  while (search.advance()) {
  }
  return std::move(search).finish();
}

}  // namespace tilebase
