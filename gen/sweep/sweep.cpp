#include "gen/sweep/sweep.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "gen/job/peers.hpp"
#include "gen/sweep/memory_store.hpp"

namespace tilebase {
namespace {

std::vector<Rank> least_among(const Peers& peers, std::vector<Rank> ranks, std::size_t most) {
  if (most == 0 || peers.count() == 1) return ranks;
  const std::string own(reinterpret_cast<const char*>(ranks.data()), ranks.size() * sizeof(Rank));
  ranks.clear();
  for (int peer = 0; peer < peers.count(); ++peer) {
    const std::string theirs = peers.broadcast(peer, own);
    for (std::size_t at = 0; at < theirs.size(); at += sizeof(Rank)) {
      std::memcpy(&ranks.emplace_back(), &theirs[at], sizeof(Rank));
    }
    std::sort(ranks.begin(), ranks.end());
    ranks.resize(std::min(ranks.size(), most));
  }
  return ranks;
}

}  // namespace

Sweep::Sweep(const Space& space, ChunkStore& store, std::size_t deepest, Job& job)
    : space_(space),
      store_(store),
      most_deepest_(deepest),
      job_(job),
      counts_{space.seeds().size()} {
  // They are the deepest if there are no others.
  if (unreached() != 0 || !job.peers().is_first()) return;
  last_unreached_.resize(std::min<Rank>(deepest, space.states()));
  std::iota(last_unreached_.begin(), last_unreached_.end(), 0);
}

void Sweep::resume(std::vector<std::uint64_t> counts, std::vector<Rank> last_unreached) {
  counts_ = std::move(counts);
  if (depth() > 0) last_unreached_ = std::move(last_unreached);
}

std::uint64_t Sweep::unreached() const {
  return space_.states() - std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
}

bool Sweep::advance() {
  const std::uint64_t left = unreached();
  if (left == 0) return false;
  // The deepest states are those that the last step finds missing, and only a step that has few
  // left can be the last: a state has fewer moves than the board has cells.
  if (most_deepest_ != 0 && left / max_class_cells <= counts_.back()) {
    last_unreached_ = store_.first_unreached(most_deepest_);
  }
  std::array<std::uint64_t, 2> sums{store_.advance(),
                                    job_.options().on_progress ? store_.begun_and_full() : 0};
  job_.peers().sum(sums);
  const auto [found, begun_and_full] = sums;
  if (found == 0) return false;
  counts_.push_back(found);

  // The states come in a burst, long after the work has spread to every chunk and well before the
  // last one fills. The mean of the three curves keeps better time than any one.
  const std::uint64_t reached = space_.states() - left + found;
  const auto chunks = static_cast<double>(space_.planes() * store_.share().plane_chunks);
  const double curves = static_cast<double>(begun_and_full) / chunks +
                        static_cast<double>(reached) / static_cast<double>(space_.states());
  job_.report({"sweep", depth(), reached, space_.states(), curves / 3});
  return true;
}

SweepResult Sweep::finish() && {
  if (unreached() != 0) last_unreached_.clear();
  return {std::move(counts_), store_.take_code_bits(), store_.share(),
          least_among(job_.peers(), std::move(last_unreached_), most_deepest_)};
}

SweepResult sweep(const Space& space, DepthCode code, Job& job, const Kernels& kernels) {
  const std::unique_ptr<MemoryStore> store = memory_store_for(space, code, job, kernels);
  Sweep search(space, *store, 0, job);
  while (search.advance()) {
  }
  return std::move(search).finish();
}

}  // namespace tilebase
