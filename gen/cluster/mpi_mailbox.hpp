// The exchanges of a Border, as MPI messages.
#pragma once

#include <mpi.h>

#include <array>
#include <cstdint>
#include <vector>

#include "gen/job/peers.hpp"
#include "gen/sweep/geometry.hpp"
#include "tilebase/lookup/deadline.hpp"

namespace tilebase {

inline constexpr std::size_t max_round_bytes = std::size_t{1} << 30;  // MPI's counts are int

// Every send is synchronous, so a message that no peer is ready for waits in its sender's buffer
// and not in MPI's. That also tells when an exchange is over: each peer enters a barrier once its
// own messages have been taken (Hoefler, Siebert and Lumsdaine's NBX).
class MpiMailbox : public Mailbox {
 public:
  // Once the deadline is stopped, pause() throws Interrupted.
  MpiMailbox(std::size_t round_bytes, Deadline deadline)
      : round_bytes_(round_bytes), deadline_(deadline) {}

  std::size_t round_bytes() const override { return round_bytes_; }
  std::span<Word> open_round(std::size_t words) override;
  void send(int peer, std::span<const Word> message) override;
  std::span<const Word> receive() override;
  bool finish() override;
  void pause() override;
  std::span<const std::uint64_t> bytes_sent() const override { return bytes_sent_; }

  // Waits for a request, without taking a core from a peer that has work.
  void await(MPI_Request& request);

 private:
  struct Buffer {
    std::span<Word> fit(std::size_t count);
    bool is_done();

    std::vector<Word> words;
    std::size_t used = 0;
    std::vector<MPI_Request> requests;
  };

  // A peer may start the next exchange while another is still ending this one.
  int tag() const { return static_cast<int>(bytes_sent_.size() % 2); }

  std::size_t round_bytes_;
  Deadline deadline_;
  std::array<Buffer, rounds_in_flight> out_;
  std::array<Buffer, rounds_in_flight> in_;
  Buffer* latest_round_ = nullptr;
  MPI_Request barrier_ = MPI_REQUEST_NULL;
  bool in_barrier_ = false;
  int pauses_ = 0;  // since anything happened
  std::uint64_t bytes_now_ = 0;
  std::vector<std::uint64_t> bytes_sent_;
};

}  // namespace tilebase
