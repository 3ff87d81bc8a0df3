// A zeroed array of words that may take most of the machine's memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "gen/sweep/geometry.hpp"
#include "lookup/os/pages.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase {

class Bitmap {
 public:
  Bitmap() = default;

  // Throws SystemError if the memory is not to be had.
  Bitmap(std::size_t words, Job& job) {
    const std::size_t bytes = words * sizeof(Word);
    if (bytes < huge_page / 8) {
      small_.resize(bytes / sizeof(CacheLine) + 1);
      words_ = reinterpret_cast<Word*>(small_.data());
      return;
    }
    large_ = Pages(bytes);
    words_ = reinterpret_cast<Word*>(large_.data());
    // A page that is read first faults twice, and the second time stalls every thread.
    constexpr std::size_t small_page = 4096;
    volatile std::uint8_t* touched = large_.data();
    job.for_ranges((bytes + huge_page - 1) / huge_page, 16,
                   [&](std::size_t begin, std::size_t end) {
                     const std::size_t last = std::min(bytes, end * huge_page);
                     for (std::size_t at = begin * huge_page; at < last; at += small_page)
                       touched[at] = 0;
                   });
  }

  Word* data() { return words_; }
  const Word* data() const { return words_; }

 private:
  struct alignas(64) CacheLine {
    std::array<Word, 8> words;
  };

  std::vector<CacheLine> small_;  // mapping pages would take longer than a 3x3 sweep
  Pages large_;
  Word* words_ = nullptr;
};

}  // namespace tilebase
