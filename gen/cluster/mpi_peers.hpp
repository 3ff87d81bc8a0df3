// The processes of MPI_COMM_WORLD as a job's peers. A failed MPI call ends the whole job.
#pragma once

#include "gen/cluster/mpi_mailbox.hpp"

namespace tilebase {

class MpiPeers : public Peers {
 public:
  // MPI must be running. Once the deadline is stopped, a call that waits throws Interrupted.
  MpiPeers(std::size_t round_bytes, Deadline deadline);

  int index() const override { return index_; }
  int count() const override { return count_; }
  int count_on_this_machine() const override { return count_here_; }
  Mailbox* mailbox() const override { return &mailbox_; }
  void sum(std::span<std::uint64_t> numbers) const override;
  std::string broadcast(int from, std::string text) const override;
  void collect(ByteView bytes, const std::function<void(ByteView)>& take) const override;

 private:
  int index_ = 0;
  int count_ = 1;
  int count_here_ = 1;
  mutable MpiMailbox mailbox_;
};

}  // namespace tilebase
