#include "gen/sweep/paging.hpp"

#include <algorithm>
#include <cmath>

#include "gen/sweep/page_cache.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {
namespace {

// The chunks that share all but their last three, two, one or no digits. A move that leaves such a
// page leads to few others.
constexpr std::array<std::size_t, 4> page_sizes{990, 90, 9, 1};

constexpr int workers_per_thread = 3;

// A page has a source for most moves, and about a dozen for a few. A worker that may not hold them
// all asks the cache again.
constexpr double least_pins = 6;
constexpr double most_pins = 160;

// In a cache of fewer pages, sources are dropped before their next use.
constexpr double enough_pages = 48;

std::vector<std::size_t> sizes_to_try(std::optional<std::size_t> page_units) {
  if (page_units) return {*page_units};
  return {page_sizes.begin(), page_sizes.end()};
}

struct PagingCosts {
  PagingCosts(Bitmaps bitmaps, std::size_t units)
      : pages(std::ceil(bitmaps.words / static_cast<double>(units * max_chunk_words))),
        page_bytes(static_cast<double>(whole_sectors(PageFormat::most_bytes(units)))),
        lists(pages * (neighbour_bytes + bitmaps.count * PageCache::bytes_per_page)),
        own_pages(bitmaps.count > 1 ? 3 : 1) {}

  // In pages. A worker pins its sources, and two more that it reads, writes or replaces. Pinned
  // pages can leave gaps as large as themselves.
  double cache(double memory, int workers) const {
    return (memory - lists) / page_bytes - own_pages * workers;
  }
  double pins(double memory, int workers) const {
    return std::floor((cache(memory, workers) - 1) / (2 * workers)) - 2;
  }
  double least_memory() const {
    return lists + (own_pages + 2 * (least_pins + 2) + 1) * page_bytes + 1;
  }

  static constexpr double neighbour_bytes = 300;

  double pages;
  double page_bytes;
  double lists;
  double own_pages;  // that a worker builds
};

}  // namespace

// It takes the largest pages that leave enough to cache and to share, since they make the best use
// of the disk. Failing that, it takes the smallest that fit at all.
std::optional<Paging> paging_for(Bitmaps bitmaps, double memory, int threads,
                                 std::optional<std::size_t> page_units) {
  std::optional<Paging> paging;
  for (const std::size_t units : sizes_to_try(page_units)) {
    const PagingCosts costs(bitmaps, units);
    int workers = std::min(max_threads, workers_per_thread * threads);
    while (workers > 0 && costs.pins(memory, workers) < least_pins) --workers;
    if (workers == 0) continue;
    const double pins = std::min(costs.pins(memory, workers), most_pins);
    // More than every page, twice over, would only be address space.
    const double cache = std::min(costs.cache(memory, workers),
                                  2 * (costs.pages * bitmaps.count + workers * (pins + 3)));
    paging = {units, workers, static_cast<std::size_t>(pins),
              static_cast<std::size_t>(cache * costs.page_bytes) + 1};
    if (workers > threads && cache >= enough_pages && costs.pages >= 16.0 * workers) break;
  }
  return paging;
}

double least_paging_memory(Bitmaps bitmaps, std::optional<std::size_t> page_units) {
  double least = INFINITY;
  for (const std::size_t units : sizes_to_try(page_units)) {
    least = std::min(least, PagingCosts(bitmaps, units).least_memory());
  }
  return least;
}

}  // namespace tilebase
