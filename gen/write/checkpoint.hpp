// Saves a sweep between two frontiers, so that the same job can go on from there after a kill.
//
// A checkpoint is one file that all peers write, and so it is whole or absent. Neither its bytes
// nor its checksum depend on the number of peers, so any number can go on from it.
#pragma once

#include "gen/sweep/sweep.hpp"

namespace tilebase {

// Runs a whole sweep, from the checkpoint at `path` if there is one; with no path, a plain one. The
// file's name must tell this job from any other. It leaves `reserved` bytes of its disk free, and
// goes on with a warning if it cannot save.
//
// Anything at `path` that it cannot go on from is left as it is, and all peers throw TableError. It
// may be days of work for another version, or a copy that is not yet whole.
SweepResult resumable_sweep(const Space& space, DepthCode code, const std::filesystem::path& path,
                            std::uint64_t reserved, Job& job, std::size_t deepest = 0);

}  // namespace tilebase
