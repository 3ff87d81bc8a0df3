// A zeroed array of words that may take most of the machine's memory.
#pragma once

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
  Bitmap(std::size_t words, Job& job);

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
