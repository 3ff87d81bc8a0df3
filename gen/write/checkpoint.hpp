// Saves a sweep between two frontiers, so that the same job can go on from there after a kill.
//
// A checkpoint is one file that all peers write, and so it is whole or absent. Neither its bytes
// nor its checksum depend on the number of peers, so any number can go on from it.
#pragma once

#include "gen/sweep/sweep.hpp"

namespace tilebase {

// Runs a whole sweep, from the checkpoint at `path` if that is sound; with no path, a plain one. A
// checkpoint that is damaged, or cannot be saved, is noted and the sweep goes on without it. The
// file's name must tell this job from any other. It leaves `reserved` bytes of its disk free.
SweepResult resumable_sweep(const Space& space, DepthCode code, const std::filesystem::path& path,
                            std::uint64_t reserved, Job& job);

}  // namespace tilebase
