#include "gen/analysis/path_counts.hpp"

#include <algorithm>

#include "gen/analysis/limits.hpp"
#include "gen/analysis/packed_states.hpp"

namespace tilebase {
namespace {

void add_state(std::uint64_t paths, PathFigures& figures) {
  ++figures.states;
  figures.total += paths;
  figures.most = std::max(figures.most, paths);
  figures.with_one_path += paths == 1 ? 1 : 0;
}

}  // namespace

// A state's count is the sum of its parents', so the depths go one after another.
PathCounts::PathCounts(const Census& census, Job& job)
    : numbering_(census.numbering()), by_depth_(census.distribution().counts.size()) {
  path_counting_limit.require("counting paths", numbering_.shape());
  const Bytes distances = census.gather(Census::Fields::distances, job);
  std::vector<std::vector<Rank>> layers(by_depth_.size());
  for (Rank rank = 0; rank < distances.size(); ++rank) layers[distances[rank]].push_back(rank);
  const PackedStates stored = PackedStates::stored(numbering_);
  paths_.resize(distances.size());
  for (const std::vector<Rank>& layer : layers) {
    job.for_ranges(layer.size(), 4096, [&](std::uint64_t begin, std::uint64_t end) {
      for (const Rank rank : std::span(layer).subspan(begin, end - begin)) {
        const PackedBoard board = stored.ranking().unrank(rank);
        std::uint64_t paths = distances[rank] == 0 ? 1 : 0;
        for (const StoredMove move : stored.moves(board.blank)) {
          const Rank next = stored.rank_after(board, move);
          if (distances[next] < distances[rank]) paths += paths_[next];
        }
        paths_[rank] = paths;
      }
    });
  }
  for (Rank rank = 0; rank < paths_.size(); ++rank) {
    add_state(paths_[rank], by_depth_[distances[rank]]);
    if (distances[rank] != 0) add_state(paths_[rank], overall_);
  }
  for (Rank rank = 0; rank < paths_.size(); ++rank) {
    if (paths_[rank] != overall_.most) continue;
    richest_.push_back({numbering_.board(rank), distances[rank]});
  }
}

std::uint64_t PathCounts::of(const Board& board) const {
  const std::optional<Rank> rank = numbering_.rank(board);
  return rank ? paths_[*rank] : 0;
}

}  // namespace tilebase
