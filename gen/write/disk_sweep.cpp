#include "gen/write/disk_sweep.hpp"

#include <chrono>
#include <cmath>

#include "gen/plan/plan.hpp"
#include "lookup/text/numbers.hpp"

namespace tilebase {
namespace {

// Most of a save is on disk already, so it need not wait as long as a checkpoint does: only until
// the work that it protects is several times its own cost.
bool is_worth_saving(const DiskStore& store, std::chrono::duration<double> unsaved,
                     const CheckpointOptions& options) {
  constexpr double least_seconds = 0.2;
  const double seconds =
      least_seconds + static_cast<double>(store.unsaved_bytes()) / disk_bytes_per_second;
  return unsaved >= options.every ||
         (unsaved.count() >= 15 * seconds && !std::isinf(options.every.count()));
}

}  // namespace

SweepResult sweep_on_disk(const Space& space, DepthCode code, std::size_t deepest,
                          const DiskOptions& options, Job& job, const Kernels& kernels) {
  DiskStore store(space, code, deepest, options, job, kernels);
  Sweep search(space, store, deepest, job);
  search.resume(store.counts(), store.listed());
  const auto place = [&] {
    return "depth " + std::to_string(store.counts().size() - 1) + " in " + options.file.string();
  };
  if (search.depth() > 0) {
    job.note("going on from depth " + std::to_string(search.depth()) + ", saved in " +
             options.file.string());
  }
  const auto save_before_leaving = [&] {
    if (!store.can_save()) return;
    if (const auto bytes = static_cast<double>(store.unsaved_bytes());
        bytes > disk_bytes_per_second) {
      job.note("saving " + in_units(bytes) + " before stopping");
    }
    store.save();
    job.note("saved " + place() + "; the same command goes on from there");
  };
  try {
    using std::chrono::steady_clock;
    for (steady_clock::time_point last = steady_clock::now(); search.advance();) {
      const auto unsaved = steady_clock::now() - last;
      if (!store.can_save() || !is_worth_saving(store, unsaved, job.options().checkpoints))
        continue;
      store.save();
      job.note("saved " + place());
      last = steady_clock::now();
    }
  } catch (const Interrupted&) {
    save_before_leaving();
    throw;
  } catch (const SystemError& error) {
    if (error.message().code == Code::no_room) save_before_leaving();
    throw;
  }
  if (store.can_save() && code != nullptr) store.save();  // writing a table takes a while
  return std::move(search).finish();
}

}  // namespace tilebase
