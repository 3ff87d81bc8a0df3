#include "tests/support/thread_peers.hpp"

#include <atomic>
#include <barrier>
#include <chrono>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "gen/sweep/border.hpp"
#include "gen/sweep/geometry.hpp"
#include "lookup/table/bytes.hpp"
#include "tilebase/lookup/error.hpp"

namespace tilebase::test {
namespace {

struct Message {
  int sender;
  std::vector<Word> words;
};

struct Hub {
  explicit Hub(int peers)
      : count(peers), meeting(peers), shown(peers), inboxes(peers), unread(peers) {}

  int count;
  std::barrier<> meeting;
  std::vector<ByteView> shown;
  std::mutex mutex;
  std::vector<std::deque<Message>> inboxes;
  std::vector<std::size_t> unread;  // by sender
  std::size_t finishes = 0;
  std::atomic<bool> broken = false;
};

class ThreadMailbox : public Mailbox {
 public:
  ThreadMailbox(Hub& hub, int peer, std::size_t round_bytes)
      : hub_(hub), index_(peer), round_bytes_(round_bytes) {}

  std::size_t round_bytes() const override { return round_bytes_; }
  std::span<const std::uint64_t> bytes_sent() const override { return bytes_sent_; }

  // Stricter than MPI's: one round must arrive before the next starts.
  std::span<Word> open_round(std::size_t words) override {
    if (words * sizeof(Word) > round_bytes_ && words > parcel_words(2)) throw Error("a long round");
    const std::lock_guard lock(hub_.mutex);
    if (hub_.unread[index_] != 0) return {};
    round_.assign(words, ~Word{0});
    return round_;
  }

  void send(int peer, std::span<const Word> message) override {
    if (peer == index_) throw Error("a message to its own sender");
    const std::lock_guard lock(hub_.mutex);
    hub_.inboxes.at(peer).push_back({index_, {message.begin(), message.end()}});
    ++hub_.unread[index_];
    bytes_now_ += message.size_bytes();
  }

  std::span<const Word> receive() override {
    const std::lock_guard lock(hub_.mutex);
    std::deque<Message>& inbox = hub_.inboxes[index_];
    if (inbox.empty() || all_have_finished()) return {};  // or it would be the next exchange's
    --hub_.unread[inbox.back().sender];
    received_ = std::move(inbox.back().words);  // the order must not matter
    inbox.pop_back();
    return received_;
  }

  bool finish() override {
    const std::lock_guard lock(hub_.mutex);
    if (hub_.unread[index_] != 0) return false;
    if (!std::exchange(finishing_, true)) ++hub_.finishes;
    if (!all_have_finished()) return false;
    finishing_ = false;
    bytes_sent_.push_back(std::exchange(bytes_now_, 0));
    return true;
  }

  void pause() override {
    if (hub_.broken) throw Error("another peer failed");
    std::this_thread::sleep_for(std::chrono::microseconds(1));
  }

 private:
  bool all_have_finished() const { return hub_.finishes >= (bytes_sent_.size() + 1) * hub_.count; }

  Hub& hub_;
  int index_;
  std::size_t round_bytes_;
  std::vector<Word> round_;
  std::vector<Word> received_;
  bool finishing_ = false;
  std::uint64_t bytes_now_ = 0;
  std::vector<std::uint64_t> bytes_sent_;
};

class ThreadPeers : public Peers {
 public:
  ThreadPeers(Hub& hub, int peer, Mailbox& mailbox) : hub_(hub), index_(peer), mailbox_(mailbox) {}

  int index() const override { return index_; }
  int count() const override { return hub_.count; }
  int count_on_this_machine() const override { return hub_.count; }
  Mailbox* mailbox() const override { return &mailbox_; }

  void sum(std::span<std::uint64_t> numbers) const override {
    Bytes own;
    for (std::uint64_t& number : numbers) append_little(std::exchange(number, 0), own);
    for (const Bytes& theirs : swap_all(own)) {
      for (std::size_t at = 0; at < theirs.size() / 8; ++at) {
        numbers[at] += load_little<std::uint64_t>(&theirs[at * 8]);
      }
    }
  }

  std::string broadcast(int from, std::string text) const override {
    const Bytes theirs = swap_all(Bytes(text.begin(), text.end()))[from];
    return {theirs.begin(), theirs.end()};
  }

  void collect(ByteView bytes, const std::function<void(ByteView)>& take) const override {
    for (const Bytes& theirs : swap_all(bytes)) {
      if (is_first()) take(theirs);
    }
  }

 private:
  std::vector<Bytes> swap_all(ByteView own) const {
    hub_.shown[index_] = own;
    hub_.meeting.arrive_and_wait();
    if (hub_.broken) throw Error("another peer failed");
    std::vector<Bytes> all;
    for (const ByteView bytes : hub_.shown) all.emplace_back(bytes.begin(), bytes.end());
    hub_.meeting.arrive_and_wait();
    return all;
  }

  Hub& hub_;
  int index_;
  Mailbox& mailbox_;
};

}  // namespace

std::vector<std::string> on_peers(int count, std::size_t round_bytes,
                                  const std::function<void(const Peers&)>& work) {
  Hub hub(count);
  std::vector<std::string> errors(count);
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (int peer = 0; peer < count; ++peer) {
    threads.emplace_back([&, peer] {
      ThreadMailbox mailbox(hub, peer, round_bytes);
      try {
        work(ThreadPeers(hub, peer, mailbox));
      } catch (const Error& error) {
        errors[peer] = error.what();
        hub.broken = true;
      }
      hub.meeting.arrive_and_drop();
    });
  }
  for (std::thread& thread : threads) thread.join();
  return errors;
}

}  // namespace tilebase::test
