// Peers as the threads of one process, so that a split job can be tested quickly and without MPI.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gen/job/peers.hpp"

namespace tilebase::test {

// Runs `work` once for each peer, all at once. Returns the message of the Error that each threw, or
// an empty one. A round that is over its bound, or a message to its own sender, is such an error.
std::vector<std::string> on_peers(int count, std::size_t round_bytes,
                                  const std::function<void(const Peers&)>& work);

}  // namespace tilebase::test
