// A zeroed array of words that may take most of the machine's memory.
#pragma once

#include <cstddef>
#include <memory>

#include "tilebase/gen/sweep/geometry.hpp"
#include "tilebase/gen/sweep/job.hpp"

namespace tilebase {

class Bitmap {
 public:
  Bitmap() = default;

  // Throws SystemError if the memory is not to be had.
  Bitmap(std::size_t words, Job& job);

  Word* data() { return words_.get(); }
  const Word* data() const { return words_.get(); }

 private:
  struct Release {
    void* mapping;  // null if the words came from the heap
    std::size_t bytes;
    void operator()(Word* words) const;
  };

  std::unique_ptr<Word, Release> words_;
};

}  // namespace tilebase
