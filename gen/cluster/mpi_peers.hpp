// The ranks of MPI_COMM_WORLD as a job's peers. A failed MPI call ends the whole job.
#pragma once

#include <memory>

#include "gen/cluster/mpi_mailbox.hpp"
#include "gen/job/peers.hpp"

namespace tilebase {

class MpiPeers : public Peers {
 public:
  // MPI must be running. Once `stop` is true, a call that waits throws Interrupted.
  MpiPeers(std::size_t round_bytes, const std::atomic<bool>& stop);

  int rank() const override { return rank_; }
  int count() const override { return count_; }
  int count_on_this_machine() const override { return count_here_; }
  Mailbox* mailbox() const override { return mailbox_.get(); }
  void sum(std::span<std::uint64_t> numbers) const override;
  std::string broadcast(int from, std::string text) const override;
  void collect(ByteView bytes, const std::function<void(ByteView)>& take) const override;

 private:
  int rank_ = 0;
  int count_ = 1;
  int count_here_ = 1;
  std::unique_ptr<MpiMailbox> mailbox_;
};

}  // namespace tilebase
