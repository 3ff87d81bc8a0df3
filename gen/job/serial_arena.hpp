// In place of arena.hpp where there are no threads: the caller's does all the work.
#pragma once

#include "tilebase/gen/job.hpp"

namespace tilebase {

class Job::Arena {
 public:
  explicit Arena(int /*threads*/) {}

  template <class Work>
  void for_each(std::uint64_t count, const Work& work) {
    for (std::uint64_t item = 0; item < count; ++item) work(item);
  }

  void in_order(const Job& job, std::uint64_t count, const ItemWork& make, const ItemWork& use) {
    for_each(count, [&](std::uint64_t item) {
      job.poll();
      make(item, 0);
      use(item, 0);
    });
  }
};

}  // namespace tilebase
