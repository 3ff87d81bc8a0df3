#include "gen/cluster/mpi_mailbox.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

namespace tilebase {
namespace {

// A short wait spins, for the latency. A long one sleeps.
constexpr int pauses_before_sleep = 200;
constexpr std::chrono::microseconds nap{50};

bool has_ended(MPI_Request& request) {
  int ended = 0;
  MPI_Test(&request, &ended, MPI_STATUS_IGNORE);
  return ended != 0;
}

}  // namespace

std::span<Word> MpiMailbox::Buffer::fit(std::size_t count) {
  if (words.size() < count) words = std::vector<Word>(count);
  used = count;
  return {words.data(), used};
}

bool MpiMailbox::Buffer::is_done() {
  while (!requests.empty() && has_ended(requests.back())) requests.pop_back();
  return requests.empty();
}

std::span<Word> MpiMailbox::open_round(std::size_t words) {
  for (Buffer& buffer : out_) {
    if (!buffer.is_done()) continue;
    pauses_ = 0;
    latest_round_ = &buffer;
    return buffer.fit(words);
  }
  return {};
}

void MpiMailbox::send(int peer, std::span<const Word> message) {
  MPI_Issend(message.data(), static_cast<int>(message.size()), MPI_UINT64_T, peer, tag(),
             MPI_COMM_WORLD, &latest_round_->requests.emplace_back());
  bytes_now_ += message.size_bytes();
}

// A buffer that is in use holds a message, whole or in part, that has not been handed over.
std::span<const Word> MpiMailbox::receive() {
  for (Buffer& buffer : in_) {
    if (buffer.used != 0) continue;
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
    if (buffer.used == 0 || !buffer.is_done()) continue;
    pauses_ = 0;
    return {buffer.words.data(), std::exchange(buffer.used, 0)};
  }
  return {};
}

bool MpiMailbox::finish() {
  if (!in_barrier_) {
    if (!std::all_of(out_.begin(), out_.end(), [](Buffer& buffer) { return buffer.is_done(); })) {
      return false;
    }
    MPI_Ibarrier(MPI_COMM_WORLD, &barrier_);
    in_barrier_ = true;
  }
  if (!has_ended(barrier_) ||
      std::any_of(in_.begin(), in_.end(), [](const Buffer& buffer) { return buffer.used != 0; })) {
    return false;
  }
  in_barrier_ = false;
  pauses_ = 0;
  bytes_sent_.push_back(std::exchange(bytes_now_, 0));
  return true;
}

void MpiMailbox::pause() {
  deadline_.throw_if_stopped();
  if (pauses_ == pauses_before_sleep) {
    std::this_thread::sleep_for(nap);
  } else {
    ++pauses_;
    std::this_thread::yield();
  }
}

void MpiMailbox::await(MPI_Request& request) {
  while (!has_ended(request)) pause();
  pauses_ = 0;
}

}  // namespace tilebase
