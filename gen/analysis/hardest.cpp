#include "gen/analysis/hardest.hpp"

#include <algorithm>

#include "gen/plan/limits.hpp"

namespace tilebase {
namespace {

void add(std::uint64_t paths, std::uint64_t& sum) {
  if (!__builtin_add_overflow(sum, paths, &sum)) return;
  throw InputError(
      {"Counting paths has a limit of 2^64, and this puzzle has more", "", {}, Code::past_limit});
}

void add_state(std::uint64_t paths, PathFigures& figures) {
  ++figures.states;
  add(paths, figures.total);
  figures.most = std::max(figures.most, paths);
  figures.with_one_path += paths == 1 ? 1 : 0;
}

}  // namespace

// A state's count is the sum of its parents', so the depths go one after another.
PathCounts::PathCounts(const Census& census, Job& job)
    : numbering(census.numbering()), by_depth(census.distribution().counts.size()) {
  path_counting_limit.require("Counting paths", numbering.goal(), numbering.rules());
  const Bytes distances = census.distances(job);
  std::vector<std::vector<Rank>> layers(by_depth.size());
  for (Rank rank = 0; rank < distances.size(); ++rank) layers[distances[rank]].push_back(rank);
  by_rank.resize(distances.size());
  for (const std::vector<Rank>& layer : layers) {
    job.for_ranges(layer.size(), 4096, [&](std::uint64_t begin, std::uint64_t end) {
      for (const Rank rank : std::span(layer).subspan(begin, end - begin)) {
        by_rank[rank] = distances[rank] == 0 ? 1 : 0;
        numbering.neighbours(rank, 1, [&](std::size_t, std::span<const Rank> moves) {
          for (const Rank next : moves) {
            if (distances[next] < distances[rank]) add(by_rank[next], by_rank[rank]);
          }
        });
      }
    });
  }
  for (Rank rank = 0; rank < by_rank.size(); ++rank) {
    add_state(by_rank[rank], by_depth[distances[rank]]);
    if (distances[rank] != 0) add_state(by_rank[rank], overall);
  }
  for (Rank rank = 0; rank < by_rank.size(); ++rank) {
    if (by_rank[rank] == overall.most) richest.push_back({numbering.board(rank), distances[rank]});
  }
}

std::uint64_t PathCounts::of(const Board& board) const {
  const std::optional<Rank> rank = numbering.rank(board);
  return rank ? by_rank[*rank] : 0;
}

Hardest find_hardest(const Census& census, Job& job, std::optional<std::uint64_t> count,
                     bool with_paths) {
  const std::vector<std::uint64_t>& counts = census.distribution().counts;
  std::uint64_t left = std::min(count.value_or(counts.back()), census.distribution().states());
  require_listable(left);
  std::vector<std::uint64_t> wanted(counts.size());
  std::size_t least = counts.size();
  for (; left > 0; left -= wanted[least]) {
    --least;
    wanted[least] = std::min(left, counts[least]);
  }

  std::vector<RatedBoard> boards;
  std::vector<std::vector<std::size_t>> deep(job.slots());
  census.scan(
      "scan", Census::Fields::distances, job,
      [&](const Run& run) {
        deep[run.slot].clear();
        const ByteView distances = run.distances;
        std::uint8_t greatest = 0;  // most runs have none, and this loop is vectorised
        for (const std::uint8_t distance : distances) greatest = std::max(greatest, distance);
        if (greatest < least) return;
        for (std::size_t at = 0; at < distances.size(); ++at) {
          if (distances[at] >= least) deep[run.slot].push_back(at);
        }
      },
      [&](const Run& run) {
        for (const std::size_t at : deep[run.slot]) {
          if (wanted[run.distances[at]] == 0) continue;
          --wanted[run.distances[at]];
          boards.push_back({census.numbering().board(run.first + at), run.distances[at]});
        }
      });
  std::ranges::stable_sort(boards, std::greater(), &RatedBoard::distance);
  Hardest hardest{census.distribution(), std::move(boards)};
  if (!with_paths || counts.size() == 1) return hardest;
  try {
    hardest.paths.emplace(census, job);
  } catch (const InputError& error) {
    hardest.why_no_paths = error.message().cause;
  }
  return hardest;
}

}  // namespace tilebase
