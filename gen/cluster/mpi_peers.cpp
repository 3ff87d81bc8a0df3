#include "gen/cluster/mpi_peers.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>
#include <utility>

#include "gen/sweep/geometry.hpp"

namespace tilebase {
namespace {

constexpr int collect_tag = 2;  // the mailbox has 0 and 1

// A short wait spins, for the latency. A long one sleeps.
constexpr int pauses_before_sleep = 200;
constexpr std::chrono::microseconds nap{50};

bool has_ended(MPI_Request& request) {
  int ended = 0;
  MPI_Test(&request, &ended, MPI_STATUS_IGNORE);
  return ended != 0;
}

// Every send is synchronous, so a message that no peer is ready for waits in its sender's buffer
// and not in MPI's. That also tells when an exchange is over: each peer enters a barrier once its
// own messages have been taken (Hoefler, Siebert and Lumsdaine's NBX).
class MpiMailbox : public Mailbox {
 public:
  // Once the deadline is stopped, pause() throws Interrupted.
  MpiMailbox(std::size_t round_bytes, Deadline deadline)
      : round_bytes_(round_bytes), deadline_(deadline) {}

  std::size_t round_bytes() const override { return round_bytes_; }

  std::span<Word> open_round(std::size_t words) override {
    for (Buffer& buffer : out_) {
      if (!buffer.is_done()) continue;
      pauses_ = 0;
      latest_round_ = &buffer;
      return buffer.fit(words);
    }
    return {};
  }

  void send(int peer, std::span<const Word> message) override {
    MPI_Issend(message.data(), static_cast<int>(message.size()), MPI_UINT64_T, peer, tag(),
               MPI_COMM_WORLD, &latest_round_->requests.emplace_back());
    bytes_now_ += message.size_bytes();
  }

  // A buffer that is in use holds a message, whole or in part, that has not been handed over.
  std::span<const Word> receive() override {
    for (Buffer& buffer : in_) {
      if (buffer.is_used()) continue;
      int found = 0;
      MPI_Message message{};
      MPI_Status status{};
      MPI_Improbe(MPI_ANY_SOURCE, tag(), MPI_COMM_WORLD, &found, &message, &status);
      if (found == 0) continue;
      int words = 0;
      MPI_Get_count(&status, MPI_UINT64_T, &words);
      MPI_Imrecv(buffer.fit(words).data(), words, MPI_UINT64_T, &message,
                 &buffer.requests.emplace_back());
    }
    for (Buffer& buffer : in_) {
      if (!buffer.is_used() || !buffer.is_done()) continue;
      pauses_ = 0;
      return {buffer.words.data(), std::exchange(buffer.used, 0)};
    }
    return {};
  }

  bool finish() override {
    if (!in_barrier_) {
      if (!std::ranges::all_of(out_, &Buffer::is_done)) return false;
      MPI_Ibarrier(MPI_COMM_WORLD, &barrier_);
      in_barrier_ = true;
    }
    if (!has_ended(barrier_) || std::ranges::any_of(in_, &Buffer::is_used)) return false;
    in_barrier_ = false;
    pauses_ = 0;
    bytes_sent_.push_back(std::exchange(bytes_now_, 0));
    return true;
  }

  void pause() override {
    deadline_.throw_if_stopped();
    if (pauses_ == pauses_before_sleep) {
      std::this_thread::sleep_for(nap);
    } else {
      ++pauses_;
      std::this_thread::yield();
    }
  }

  std::span<const std::uint64_t> bytes_sent() const override { return bytes_sent_; }

  // Waits for a request, without taking a core from a peer that has work.
  void await(MPI_Request& request) {
    while (!has_ended(request)) pause();
    pauses_ = 0;
  }

 private:
  struct Buffer {
    std::span<Word> fit(std::size_t count) {
      if (words.size() < count) words = std::vector<Word>(count);
      used = count;
      return {words.data(), used};
    }

    bool is_done() {
      while (!requests.empty() && has_ended(requests.back())) requests.pop_back();
      return requests.empty();
    }

    bool is_used() const { return used != 0; }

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

class MpiPeers : public Peers {
 public:
  MpiPeers(std::size_t round_bytes, Deadline deadline) : mailbox_(round_bytes, deadline) {
    MPI_Comm_rank(MPI_COMM_WORLD, &index_);
    MPI_Comm_size(MPI_COMM_WORLD, &count_);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &count_here_);
    MPI_Comm_free(&machine);
  }

  int index() const override { return index_; }
  int count() const override { return count_; }
  int count_on_this_machine() const override { return count_here_; }
  Mailbox* mailbox() const override { return &mailbox_; }

  void sum(std::span<std::uint64_t> numbers) const override {
    MPI_Request request{};
    MPI_Iallreduce(MPI_IN_PLACE, numbers.data(), static_cast<int>(numbers.size()), MPI_UINT64_T,
                   MPI_SUM, MPI_COMM_WORLD, &request);
    mailbox_.await(request);
  }

  std::string broadcast(int from, std::string text) const override {
    text.resize(total(index_ == from ? text.size() : 0));
    MPI_Request request{};
    MPI_Ibcast(text.data(), static_cast<int>(text.size()), MPI_BYTE, from, MPI_COMM_WORLD,
               &request);
    mailbox_.await(request);
    return text;
  }

  void collect(ByteView bytes, const std::function<void(ByteView)>& take) const override {
    const std::vector<std::uint64_t> sizes = gather(bytes.size());
    const std::size_t step = mailbox_.round_bytes();
    MPI_Request request{};
    if (!is_first()) {
      for (std::size_t at = 0; at < bytes.size(); at += step) {
        MPI_Issend(&bytes[at], static_cast<int>(std::min(step, bytes.size() - at)), MPI_BYTE, 0,
                   collect_tag, MPI_COMM_WORLD, &request);
        mailbox_.await(request);
      }
      return;
    }
    take(bytes);
    Bytes piece;
    for (int from = 1; from < count_; ++from) {
      for (std::size_t at = 0; at < sizes[from]; at += step) {
        piece.resize(std::min<std::size_t>(step, sizes[from] - at));
        MPI_Irecv(piece.data(), static_cast<int>(piece.size()), MPI_BYTE, from, collect_tag,
                  MPI_COMM_WORLD, &request);
        mailbox_.await(request);
        take(piece);
      }
    }
  }

 private:
  int index_ = 0;
  int count_ = 1;
  int count_here_ = 1;
  mutable MpiMailbox mailbox_;
};

}  // namespace

std::unique_ptr<Peers> mpi_peers(std::size_t round_bytes, Deadline deadline) {
  return std::make_unique<MpiPeers>(round_bytes, deadline);
}

}  // namespace tilebase
