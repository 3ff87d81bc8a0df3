// The sweep a chunk at a time: pull a chunk across each edge of its plane, and OR them into it.
//
// The rest only saves time. A full chunk is skipped, and so is a source that the last step left as
// it was. The sweep waits on memory more than on the kernels, so each visit fetches a later one's.
#include <algorithm>
#include <atomic>

#include "gen/sweep/pull.hpp"
#include "gen/sweep/step.hpp"

namespace tilebase {
namespace {

class LargePlanes final : public Expander {
 public:
  LargePlanes(const Space& space, const Kernels& kernels, Job& job)
      : space_(space),
        job_(job),
        geometry_(space.tiles()),
        shuffles_(shuffles_of(space, kernels)),
        full_chunk_(geometry_.chunk_words, (Word{1} << geometry_.word_states) - 1) {}

  std::uint64_t expand(const Step& step, std::size_t begin, std::size_t end) override {
    const std::uint64_t planes = step.planes.size();
    const std::uint64_t before = (step.share.first + begin) * planes;
    std::atomic<std::uint64_t> found = 0;
    const auto task = [&](std::uint64_t first, std::uint64_t last) {
      found.fetch_add(visit_range(step, before + first, before + last), std::memory_order_relaxed);
    };
    job_.for_ranges((end - begin) * planes, task_words / step.words, std::cref(task));
    return found;
  }

 private:
  // Visits go through every plane for one chunk before the next chunk, because most edges stay
  // within a chunk and so share their sources.
  std::uint64_t visit_range(const Step& step, std::uint64_t begin, std::uint64_t end) const {
    const std::span<const std::uint32_t> planes = step.planes;
    PullBuffers scratch;
    std::uint64_t found = 0;
    std::size_t next = begin % planes.size();
    for (std::uint64_t at = begin; at < end; next = 0) {
      const ChunkPlace place(geometry_.tiles, at / planes.size());
      const ChunkPlace later(geometry_.tiles, (place.index + 1) % geometry_.plane_chunks);
      for (; next < planes.size() && at < end; ++next, ++at) {
        look_ahead(step, planes[geometry_.plane_chunks > 1 ? next : (next + 1) % planes.size()],
                   later, scratch.upcoming);
        found += visit(step, planes[next], place, scratch);
      }
    }
    return found;
  }

  std::uint32_t visit(const Step& step, std::uint32_t plane, const ChunkPlace& place,
                      PullBuffers& scratch) const {
    const Share share = step.share;
    const std::size_t slot = share.slot(plane, place.index);
    const auto absorb = [&](std::span<const Word* const> chunks) {
      return step.absorb(slot, chunks, scratch.spare, scratch.upcoming);
    };
    step.catch_up(slot);
    if (step.missing[slot] == 0) return 0;
    if (is_beside_full(step, plane, place)) return absorb(std::array{full_chunk_.data()});

    // A chunk that did not change has nothing to give that it has not given.
    const auto sources_of = [&](const Shuffle&, std::uint32_t neighbour, std::size_t) {
      return [&, neighbour](std::size_t index) -> const Word* {
        const std::size_t at = share.slot(neighbour, index);
        return share.has(index) && step.was_changed[at] != 0 ? step.from + at * step.words
                                                             : nullptr;
      };
    };
    return pull_neighbours(space_, shuffles_, plane, place, scratch, sources_of, absorb);
  }

  // A move maps a full chunk onto the whole of its neighbour, so a last visit seldom needs a pull.
  // Without colours, the neighbour may have been filled by this very step.
  bool is_beside_full(const Step& step, std::uint32_t plane, const ChunkPlace& place) const {
    const Share share = step.share;
    const bool is_late =
        step.missing[share.slot(plane, place.index)] < geometry_.chunk_states() / 4;
    if (!is_late || space_.colours().empty()) return false;
    return std::ranges::any_of(space_.edges(plane), [&](Edge edge) {
      const Shuffle& shuffle = shuffles_[edge.reordering];
      if (shuffle.sources() > 1) return false;
      const std::size_t index = shuffle.source_chunk(place, 0);
      return share.has(index) &&
             step.missing[share.slot(space_.neighbour(plane, edge), index)] == 0;
    });
  }

  // Lists the chunks that a later visit will read.
  void look_ahead(const Step& step, std::uint32_t plane, const ChunkPlace& place,
                  Upcoming& upcoming) const {
    const Share share = step.share;
    const std::size_t words = step.words;
    upcoming.clear();
    if (!share.has(place.index) || step.missing[share.slot(plane, place.index)] == 0) return;
    if (!is_beside_full(step, plane, place)) {
      for (const Edge edge : space_.edges(plane)) {
        const Shuffle& shuffle = shuffles_[edge.reordering];
        if (shuffle.sources() > 1) continue;
        const std::size_t index = shuffle.source_chunk(place, 0);
        const std::size_t slot = share.slot(space_.neighbour(plane, edge), index);
        if (share.has(index) && step.was_changed[slot] != 0) upcoming.add(step.from + slot * words);
      }
      if (upcoming.is_empty()) return;
    }
    const std::size_t start = share.slot(plane, place.index) * words;
    for (const Word* bitmap : step.code_bits) upcoming.add(bitmap + start);
    upcoming.add(step.to + start);
  }

  const Space& space_;
  Job& job_;
  Geometry geometry_;
  std::vector<Shuffle> shuffles_;
  std::vector<Word> full_chunk_;
};

}  // namespace

std::unique_ptr<Expander> large_plane_expander(const Space& space, const Kernels& kernels,
                                               Job& job) {
  return std::make_unique<LargePlanes>(space, kernels, job);
}

}  // namespace tilebase
