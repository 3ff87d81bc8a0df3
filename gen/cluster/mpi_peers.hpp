// The processes of MPI_COMM_WORLD as a job's peers. A failed MPI call ends the whole job.
#pragma once

#include <memory>

#include "gen/job/peers.hpp"
#include "tilebase/lookup/deadline.hpp"

namespace tilebase {

inline constexpr std::size_t max_round_bytes = std::size_t{1} << 30;  // MPI's counts are int

// MPI must be running. Once the deadline is stopped, a call that waits throws Interrupted.
std::unique_ptr<Peers> mpi_peers(std::size_t round_bytes, Deadline deadline);

}  // namespace tilebase
