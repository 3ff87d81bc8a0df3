// How a sweep on disk divides the memory that it is given.
#pragma once

#include <cstddef>
#include <optional>

namespace tilebase {

// The bitmaps of a sweep. The figures are doubles because a plan's may pass 2^64.
struct Bitmaps {
  double words;  // of each
  double count;
};

struct Paging {
  std::size_t page_units;
  int workers;        // threads, of which some wait for the disk
  std::size_t pins;   // the pages of sources that each may hold
  std::size_t cache;  // bytes
};

// Nothing if the memory is too little. `page_units` is for a file that already has pages.
std::optional<Paging> paging_for(Bitmaps bitmaps, double memory, int threads,
                                 std::optional<std::size_t> page_units = {});

double least_paging_memory(Bitmaps bitmaps, std::optional<std::size_t> page_units = {});

}  // namespace tilebase
