// The options that say how a sweep is run: its threads, its checkpoints and its rounds.
#pragma once

#include <filesystem>

#include "gen/job/peers.hpp"
#include "lookup/program/arguments.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase::cli {

inline constexpr Option checkpoint_every_option{
    "--checkpoint-every", "TIME",
    "save the search this often: 90 (seconds), 10m (the default), 2h or never"};
inline constexpr Option checkpoint_dir_option{
    "--checkpoint-dir", "DIR", "save it here (default: beside the table; for counts, in --tables)"};
inline constexpr Option round_option{"--round-bytes", "N",
                                     "send at most N bytes in one round (default: 2097152)"};

// Checkpoints go in `folder` unless the command line names another.
JobOptions job_options(const Arguments& arguments, const std::filesystem::path& folder,
                       const Peers& peers = no_peers);

std::size_t round_bytes(const Arguments& arguments);

}  // namespace tilebase::cli
