#include "lookup/solve/stretches.hpp"

#include <unordered_map>

#include "lookup/solve/board_hash.hpp"

namespace tilebase {

std::vector<Replacement> shorter_stretches(const Board& start, const Board& goal, const Path& known,
                                           const Path& other) {
  const Board seen = as_seen_by(goal, start);
  std::unordered_map<std::uint64_t, int> last_visit;  // by `known`
  int made = 0;
  for (const std::uint64_t hash : hashes_along(seen, known)) last_visit[hash] = made++;

  std::vector<Replacement> replaced;
  int parted = 0;  // the moves of each path up to their last meeting
  int other_parted = 0;
  const auto meet = [&](int at, int other_at) {
    if (other_at - other_parted < at - parted) {
      // A path that comes by a board twice has moves in common with the other before it parts.
      for (; other_parted < other_at && known[parted] == other[other_parted]; ++parted)
        ++other_parted;
      replaced.push_back(
          {parted + 1, at, Path(other.begin() + other_parted, other.begin() + other_at)});
    }
    parted = at;
    other_parted = other_at;
  };
  made = 0;
  for (const std::uint64_t hash : hashes_along(seen, other)) {
    const auto visit = last_visit.find(hash);
    if (visit != last_visit.end() && visit->second >= parted) meet(visit->second, made);
    ++made;
  }
  meet(static_cast<int>(known.size()), static_cast<int>(other.size()));
  return replaced;
}

Path with_replaced(const Path& known, const std::vector<Replacement>& replaced) {
  Path path;
  auto kept = known.begin();
  for (const Replacement& each : replaced) {
    path.insert(path.end(), kept, known.begin() + each.first - 1);
    path.insert(path.end(), each.moves.begin(), each.moves.end());
    kept = known.begin() + each.last;
  }
  path.insert(path.end(), kept, known.end());
  return path;
}

}  // namespace tilebase
