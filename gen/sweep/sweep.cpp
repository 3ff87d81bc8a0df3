#include "gen/sweep/sweep.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <numeric>
#include <utility>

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
      awake_(space.layouts()),
      reached_(space.seeds().size()) {
  result_.share = Share(geometry_.plane_chunks, job.peers().index(), job.peers().count());
  if (share().is_split()) border_.emplace(space, share(), job);
  missing_.assign(space.layouts() * share().size,
                  static_cast<std::uint16_t>(geometry_.chunk_states()));
  const std::vector<std::uint8_t> colours = space.colours();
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
  awake_[space_.layout_of(seed)] = true;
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
  for (const Edge edge : space_.edges(layout))
    awake_[edge.neighbour].store(true, std::memory_order_relaxed);
}

// Planes of a few words come in millions, and a visit costs more than their bits do. So a plane
// sleeps until a neighbour has a state, and again once it is full, and its words stay in registers.
template <std::size_t Words>
std::uint64_t Sweep::grow_small(std::span<const std::uint32_t> layouts) {
  using Plane = std::array<Word, Words>;
  const auto* const from = reinterpret_cast<const Plane*>(from_->reached);
  auto* const to = reinterpret_cast<Plane*>(to_->reached);
  const std::uint8_t* const changed = from_->changed.data();
  const ChunkPlace place(geometry_.tiles, 0);
  ChunkBuffer out;
  ChunkBuffer spare;
  std::uint64_t found = 0;
  for (const std::uint32_t layout : layouts) {
    if (!awake_[layout].load(std::memory_order_relaxed)) continue;
    const Plane known = from[layout];
    if (missing_[layout] == 0) {
      to[layout] = known;
      awake_[layout].store(false, std::memory_order_relaxed);
      continue;
    }
    Plane all = known;
    for (const Edge edge : space_.edges(layout)) {
      const Word* bits = from[edge.neighbour].data();
      if (edge.reordering != same_order) {
        if (changed[edge.neighbour] == 0) continue;
        bits = shuffles_[edge.reordering].pull(
            place, space_.is_odd(edge.neighbour), [&](std::size_t) { return bits; }, out, spare);
      }
      for (std::size_t word = 0; word < Words; ++word) all[word] |= bits[word];
    }
    to[layout] = all;
    int fresh = 0;
    for (std::size_t word = 0; word < Words; ++word) {
      fresh += count_bits(all[word] ^ known[word]);
      for (Word* bitmap : recording_) bitmap[layout * Words + word] |= all[word] ^ known[word];
    }
    if (fresh > 0 && missing_[layout] == geometry_.chunk_states()) wake_around(layout);
    missing_[layout] = static_cast<std::uint16_t>(missing_[layout] - fresh);
    to_->changed[layout] = fresh > 0 ? 1 : 0;
    found += fresh;
  }
  return found;
}

// Visits go through every layout for one chunk before the next chunk, because most edges stay
// within a chunk and so share their sources.
std::uint64_t Sweep::grow_range(std::uint64_t begin, std::uint64_t end) {
  const std::vector<std::uint32_t>& layouts = to_->layouts;
  if (geometry_.chunk_words == 1)
    return grow_small<1>(std::span(layouts).subspan(begin, end - begin));
  if (geometry_.chunk_words == group_words)
    return grow_small<group_words>(std::span(layouts).subspan(begin, end - begin));
  Scratch scratch;
  std::uint64_t found = 0;
  std::size_t next = begin % layouts.size();
  for (std::uint64_t visit = begin; visit < end; next = 0) {
    const ChunkPlace place(geometry_.tiles, visit / layouts.size());
    for (; next < layouts.size() && visit < end; ++next, ++visit) {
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
                                   ChunkBuffer& fresh) {
  Side& to = *to_;
  const std::size_t words = geometry_.chunk_words;
  const std::uint32_t found =
      kernels_.absorb(pulled, to.reached + chunk * words, fresh.data(), words);
  if (found == 0) return 0;
  for (Word* bitmap : recording_) kernels_.add(fresh.data(), bitmap + chunk * words, words);
  missing_[chunk] = static_cast<std::uint16_t>(missing_[chunk] - found);
  to.changed[chunk] = 1;
  return found;
}

std::uint32_t Sweep::grow(std::uint32_t layout, const ChunkPlace& place, Scratch& scratch) {
  const Share own = share();
  const std::size_t chunk = own.slot(layout, place.index);
  catch_up(chunk);
  if (missing_[chunk] == 0) return 0;

  const Side& from = *from_;
  const std::size_t words = geometry_.chunk_words;
  std::array<const Word*, max_merged> pulled{};
  std::size_t waiting = 0;
  std::uint32_t found = 0;
  for (const Edge edge : space_.edges(layout)) {
    // A chunk that did not change has nothing to give that it has not given.
    const auto source = [&](std::size_t index) -> const Word* {
      const std::size_t slot = own.slot(edge.neighbour, index);
      return own.has(index) && from.changed[slot] != 0 ? from.reached + slot * words : nullptr;
    };
    pulled[waiting] = shuffles_[edge.reordering].pull(place, space_.is_odd(edge.neighbour), source,
                                                      scratch.pulled[waiting], scratch.spare);
    if (pulled[waiting] != nullptr && ++waiting == max_merged) {
      found += absorb(chunk, {pulled.data(), std::exchange(waiting, 0)}, scratch.spare);
    }
  }
  return waiting == 0 ? found : found + absorb(chunk, {pulled.data(), waiting}, scratch.spare);
}

// This may come before the chunk's own visit or after it.
std::uint32_t Sweep::grow_from_border(std::size_t chunk, const Word* bits) {
  if (missing_[chunk] == 0) return 0;
  catch_up(chunk);
  ChunkBuffer fresh;
  return absorb(chunk, {&bits, 1}, fresh);
}

// A full chunk counts as both.
std::uint64_t Sweep::chunks_begun_and_full() const {
  std::uint64_t count = 0;
  for (const std::uint16_t missing : missing_) {
    count += (missing != geometry_.chunk_states() ? 1 : 0) + (missing == 0 ? 1 : 0);
  }
  return count;
}

SweepResult sweep(const Space& space, DepthCode code, Job& job) {
  Sweep search(space, code, job);
  while (search.advance()) {
  }
  return std::move(search).finish();
}

}  // namespace tilebase
