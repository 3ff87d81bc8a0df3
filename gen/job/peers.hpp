// The processes that share one job, as far as the sweep and the writers need to know them. They are
// numbered from 0. MPI, and so what a user reads, calls them ranks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tilebase/lookup/table.hpp"

namespace tilebase {

// The rounds that a peer may have on their way out, and as many on their way in.
inline constexpr std::size_t rounds_in_flight = 4;

// Carries the messages of one exchange after another. No call waits for another peer.
class Mailbox {
 public:
  virtual ~Mailbox() = default;

  // The most that one round should hold.
  virtual std::size_t round_bytes() const = 0;

  // Room for the next round; empty while too many earlier ones are on their way.
  virtual std::span<std::uint64_t> open_round(std::size_t words) = 0;

  // Starts to send a part of the latest round.
  virtual void send(int peer, std::span<const std::uint64_t> message) = 0;

  // A message that has arrived, valid until the next call; empty if there is none.
  virtual std::span<const std::uint64_t> receive() = 0;

  // Says that this peer has no more to send. True, which ends the exchange, once every peer has
  // said so and this one has received all that was sent to it.
  virtual bool finish() = 0;

  // Lets others run, when there is nothing to do but to ask again.
  virtual void pause() = 0;

  // By this peer, in each exchange that has ended.
  virtual std::span<const std::uint64_t> bytes_sent() const = 0;
};

// This class itself is a process that works alone. Every peer must make the same calls to sum,
// broadcast and collect, in the same order, and from one thread.
class Peers {
 public:
  virtual ~Peers() = default;

  virtual int index() const { return 0; }
  virtual int count() const { return 1; }
  virtual int count_on_this_machine() const { return 1; }

  // Null for a process that is alone.
  virtual Mailbox* mailbox() const { return nullptr; }

  // Replaces each number by its sum over the peers, modulo 2^64.
  virtual void sum(std::span<std::uint64_t> /*numbers*/) const {}

  // Returns the text that peer `from` gave.
  virtual std::string broadcast(int /*from*/, std::string text) const { return text; }

  // Peer 0 takes the bytes of every peer in turn, a bounded piece at a time.
  virtual void collect(ByteView bytes, const std::function<void(ByteView)>& take) const {
    take(bytes);
  }

  bool is_first() const { return index() == 0; }
  std::uint64_t total(std::uint64_t number) const;

  // The number that each peer gave.
  std::vector<std::uint64_t> gather(std::uint64_t number) const;

  // Runs work that makes no call to the peers. If it throws a SystemError on any peer, all throw
  // the first of them.
  void together(const std::function<void()>& work) const;

  // The same, for work that only peer 0 does.
  void on_first(const std::function<void()>& work) const {
    together(is_first() ? work : [] {});
  }
};

inline const Peers no_peers;

}  // namespace tilebase
