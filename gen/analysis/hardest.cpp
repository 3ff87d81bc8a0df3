#include "gen/analysis/hardest.hpp"

#include <algorithm>

#include "gen/analysis/limits.hpp"

namespace tilebase {

std::vector<RatedBoard> hardest_boards(const Census& census, Job& job,
                                       std::optional<std::uint64_t> count) {
  const std::vector<std::uint64_t>& counts = census.distribution().counts;
  std::uint64_t left = std::min(count.value_or(counts.back()), census.distribution().states());
  require_listable(left);
  std::vector<std::uint64_t> wanted(counts.size());
  std::size_t least = counts.size();
  while (left > 0) {
    --least;
    wanted[least] = std::min(left, counts[least]);
    left -= wanted[least];
  }

  std::vector<RatedBoard> boards;
  std::vector<std::vector<std::size_t>> deep(job.slots());
  census.scan(
      "scan", Census::Fields::distances, job,
      [&](const Census::Run& run) {
        deep[run.slot].clear();
        const ByteView distances = run.distances;
        for (std::size_t at = 0; at < distances.size(); ++at) {
          if (distances[at] >= least) deep[run.slot].push_back(at);
        }
      },
      [&](const Census::Run& run) {
        for (const std::size_t at : deep[run.slot]) {
          if (wanted[run.distances[at]] == 0) continue;
          --wanted[run.distances[at]];
          boards.push_back({census.numbering().board(run.first + at), run.distances[at]});
        }
      });
  std::stable_sort(boards.begin(), boards.end(), [](const RatedBoard& a, const RatedBoard& b) {
    return a.distance > b.distance;
  });
  return boards;
}

}  // namespace tilebase
