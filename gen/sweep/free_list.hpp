// The unused stretches of a file or of a block of memory.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace tilebase {

class FreeList {
 public:
  // From the shortest stretch that is long enough.
  std::optional<std::uint64_t> take(std::uint64_t size) {
    const auto best = by_size_.lower_bound({size, 0});
    if (best == by_size_.end()) return std::nullopt;
    const auto [has, start] = *best;
    remove(by_start_.find(start));
    give(start + size, has - size);
    return start;
  }

  void give(std::uint64_t start, std::uint64_t size) {
    if (size == 0) return;
    if (const auto after = by_start_.find(start + size); after != by_start_.end()) {
      size += after->second;
      remove(after);
    }
    if (auto before = by_start_.lower_bound(start); before != by_start_.begin()) {
      if (--before; before->first + before->second == start) {
        start = before->first;
        size += before->second;
        remove(before);
      }
    }
    by_start_.emplace(start, size);
    by_size_.emplace(size, start);
  }

 private:
  using Sizes = std::map<std::uint64_t, std::uint64_t>;

  void remove(Sizes::iterator stretch) {
    by_size_.erase({stretch->second, stretch->first});
    by_start_.erase(stretch);
  }

  Sizes by_start_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> by_size_;
};

}  // namespace tilebase
