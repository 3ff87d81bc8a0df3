#include "tilebase/gen/sweep/sweep.hpp"

#include <atomic>
#include <utility>

namespace tilebase {
namespace {

// The words that one task grows. More costs less in scheduling; fewer evens out the threads at the
// end of a frontier, and answers a stop sooner.
constexpr std::size_t task_words = 16384;

}  // namespace

Sweep::Sweep(const Space& space, DepthCode code, Job& job)
    : space_(space),
      code_(code),
      job_(job),
      kernels_(job.kernels()),
      geometry_(space.tiles()),
      shuffles_(shuffles_of(space, kernels_)),
      missing_(space.layouts() * geometry_.plane_chunks,
               static_cast<std::uint16_t>(geometry_.chunk_states())) {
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
  const std::size_t goal_chunk = space.goal_layout() * geometry_.plane_chunks;
  sides_[0].reached[goal_chunk * geometry_.chunk_words] = 1;
  sides_[0].changed[goal_chunk] = 1;
  --missing_[goal_chunk];
  result_.counts.push_back(1);
}

bool Sweep::advance() {
  if (reached_ == space_.states()) return false;
  recording_.clear();
  const unsigned code = code_ != nullptr ? code_(depth()) : 0;
  for (std::size_t bit = 0; code >> bit != 0; ++bit) {
    if (bit == result_.code_bits.size()) {
      result_.code_bits.emplace_back(missing_.size() * geometry_.chunk_words, job_);
    }
    if ((code >> bit & 1) != 0) recording_.push_back(result_.code_bits[bit].data());
  }

  std::atomic<std::uint64_t> found = 0;
  job_.for_ranges(sides_[depth() % 2].layouts.size() * geometry_.plane_chunks,
                  task_words / geometry_.chunk_words, [&](std::uint64_t begin, std::uint64_t end) {
                    found.fetch_add(grow_range(begin, end), std::memory_order_relaxed);
                  });
  if (found == 0) return false;
  result_.counts.push_back(found);
  reached_ += found;
  if (job_.is_watched()) {
    job_.report({"sweep", depth() - 1, reached_, space_.states(), share_of_time()});
  }
  return true;
}

// Visits go through every layout for one chunk before the next chunk, because most edges stay
// within a chunk and so share their sources.
std::uint64_t Sweep::grow_range(std::uint64_t begin, std::uint64_t end) {
  const std::vector<std::uint32_t>& layouts = sides_[depth() % 2].layouts;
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

std::uint32_t Sweep::grow(std::uint32_t layout, const ChunkPlace& place, Scratch& scratch) {
  const Side& from = sides_[1 - depth() % 2];
  Side& to = sides_[depth() % 2];
  const std::size_t words = geometry_.chunk_words;
  const std::size_t chunk = layout * geometry_.plane_chunks + place.index;
  Word* reached = to.reached + chunk * words;
  // With two bitmaps, this one lacks the last frontier.
  if (from.changed[chunk] != 0) kernels_.add(from.reached + chunk * words, reached, words);

  std::array<const Word*, max_merged> pulled{};
  std::size_t waiting = 0;
  std::uint32_t found = 0;
  const auto absorb = [&] {
    Word* fresh = scratch.spare.data();
    const std::uint32_t count =
        kernels_.absorb({pulled.data(), std::exchange(waiting, 0)}, reached, fresh, words);
    if (count == 0) return;
    found += count;
    for (Word* bitmap : recording_) kernels_.add(fresh, bitmap + chunk * words, words);
  };
  if (missing_[chunk] != 0) {
    for (const Edge edge : space_.edges(layout)) {
      const std::size_t plane = edge.neighbour * geometry_.plane_chunks;
      // A chunk that did not change has nothing to give that it has not given.
      const auto source = [&](std::size_t index) -> const Word* {
        return from.changed[plane + index] != 0 ? from.reached + (plane + index) * words : nullptr;
      };
      pulled[waiting] = shuffles_[edge.reordering].pull(
          place, space_.is_odd(edge.neighbour), source, scratch.pulled[waiting], scratch.spare);
      if (pulled[waiting] != nullptr && ++waiting == max_merged) absorb();
    }
    if (waiting != 0) absorb();
    missing_[chunk] = static_cast<std::uint16_t>(missing_[chunk] - found);
  }
  to.changed[chunk] = found != 0 ? 1 : 0;
  return found;
}

// The states come in a burst, long after the work has spread to every chunk and well before the
// last one fills. The mean of the three curves keeps better time than any one.
double Sweep::share_of_time() const {
  std::size_t begun_or_full = 0;
  for (const std::uint16_t missing : missing_) {
    begun_or_full += (missing != geometry_.chunk_states() ? 1 : 0) + (missing == 0 ? 1 : 0);
  }
  return (static_cast<double>(begun_or_full) / static_cast<double>(missing_.size()) +
          static_cast<double>(reached_) / static_cast<double>(space_.states())) /
         3;
}

SweepResult sweep(const Space& space, DepthCode code, Job& job) {
  Sweep search(space, code, job);
  while (search.advance()) {
  }
  return std::move(search).finish();
}

}  // namespace tilebase
