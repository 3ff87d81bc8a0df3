#include "gen/sweep/sweep.hpp"

#include <numeric>
#include <utility>

#include "gen/sweep/peer_store.hpp"

namespace tilebase {
namespace {

std::unique_ptr<ChunkStore> store_for(const Space& space, DepthCode code, const Kernels& kernels,
                                      Job& job) {
  const Share share(Geometry(space.tiles()).plane_chunks, job.peers().index(), job.peers().count());
  if (share.is_split()) return std::make_unique<PeerStore>(space, share, code, kernels, job);
  return std::make_unique<ChunkStore>(space, share, code, kernels, job);
}

std::unique_ptr<Expander> expander_for(const Space& space, const Kernels& kernels, Job& job) {
  if (auto small = small_plane_expander(space, kernels, job)) return small;
  return large_plane_expander(space, kernels, job);
}

}  // namespace

Sweep::Sweep(const Space& space, DepthCode code, Job& job, const Kernels& kernels)
    : space_(space),
      job_(job),
      store_(store_for(space, code, kernels, job)),
      expander_(expander_for(space, kernels, job)),
      counts_{space.seeds().size()} {}

bool Sweep::advance() {
  const std::uint64_t before = std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
  if (before == space_.states()) return false;
  std::array<std::uint64_t, 2> sums{store_->advance(*expander_),
                                    job_.options().on_progress ? store_->begun_and_full() : 0};
  job_.peers().sum(sums);
  const auto [found, begun_and_full] = sums;
  if (found == 0) return false;
  counts_.push_back(found);

  // The states come in a burst, long after the work has spread to every chunk and well before the
  // last one fills. The mean of the three curves keeps better time than any one.
  const auto chunks = static_cast<double>(space_.planes() * store_->share().plane_chunks);
  const double curves = static_cast<double>(begun_and_full) / chunks +
                        static_cast<double>(before + found) / static_cast<double>(space_.states());
  job_.report({"sweep", depth(), before + found, space_.states(), curves / 3});
  return true;
}

void Sweep::resume(std::vector<std::uint64_t> counts, const std::function<void()>& fill) {
  counts_ = std::move(counts);
  store_->resume(depth(), fill);
}

SweepResult Sweep::finish() && {
  return {std::move(counts_), store_->take_code_bits(), store_->share()};
}

SweepResult sweep(const Space& space, DepthCode code, Job& job, const Kernels& kernels) {
  Sweep search(space, code, job, kernels);
  while (search.advance()) {
  }
  return std::move(search).finish();
}

}  // namespace tilebase
