// A sweep whose chunks are partly on disk. Its scratch file is its checkpoint.
#pragma once

#include "gen/sweep/disk_store.hpp"
#include "gen/sweep/sweep.hpp"

namespace tilebase {

// Runs a whole sweep in this process, from the last save in the file if there is one. A file that
// is to be kept is saved from time to time, before a table is written, and before a stop or a full
// disk ends the sweep; the caller removes it. Throws as a DiskStore does.
SweepResult sweep_on_disk(const Space& space, DepthCode code, std::size_t deepest,
                          const DiskOptions& options, Job& job,
                          const Kernels& kernels = fastest_kernels());

}  // namespace tilebase
