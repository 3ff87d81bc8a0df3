// What the library's threads share, they share through these. None has a lock, so a process may
// fork while another thread is in a call: whatever that thread was doing, the child inherits
// something whole, and nothing that it would have to wait for.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

namespace tilebase {

// Items are added and never taken out, so a reference to one is good for as long as the list.
template <class Item>
class GrowingList {
 public:
  GrowingList() = default;
  GrowingList(const GrowingList&) = delete;
  GrowingList& operator=(const GrowingList&) = delete;
  ~GrowingList() {
    for (Node* node = head_; node != nullptr;) delete std::exchange(node, node->older);
  }

  // Null if there is none.
  Item* newest() const {
    Node* node = head_.load(std::memory_order_acquire);
    return node != nullptr ? &node->item : nullptr;
  }

  // The newest item that matches, or else a new one from make(). Threads that race may each make
  // one, but all get the same.
  template <class Matches, class Make>
  Item& find_or_add(const Matches& matches, const Make& make) {
    std::unique_ptr<Node> added;
    for (Node* head = head_;;) {
      for (Node* node = head; node != nullptr; node = node->older) {
        if (matches(node->item)) return node->item;
      }
      if (!added) added.reset(new Node{make(), nullptr});
      added->older = head;
      if (head_.compare_exchange_strong(head, added.get())) return added.release()->item;
    }
  }

  template <class Make>
  Item& add(const Make& make) {
    return find_or_add([](const Item&) { return false; }, make);
  }

 private:
  struct Node {
    Item item;
    Node* older;
  };

  std::atomic<Node*> head_ = nullptr;
};

// Keeps something that is dear to make, for one thread at a time. A thread that finds it gone makes
// another.
template <class Item>
class Spare {
 public:
  Spare() = default;
  Spare(const Spare&) = delete;
  Spare& operator=(const Spare&) = delete;
  ~Spare() { take(); }

  std::unique_ptr<Item> take() { return std::unique_ptr<Item>(item_.exchange(nullptr)); }

  // Returns what was there.
  std::unique_ptr<Item> put(std::unique_ptr<Item> item) {
    return std::unique_ptr<Item>(item_.exchange(item.release()));
  }

 private:
  std::atomic<Item*> item_ = nullptr;
};

// How much of something this process's threads are using. A forked child has none of those threads,
// so its count starts again from 0.
class UseCount {
 public:
  // Counts for as long as it lives.
  class Use {
   public:
    explicit Use(UseCount& count, std::uint32_t amount = 1)
        : count_(count), amount_(amount), by_others_(count.add(amount)) {}
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() { count_.add(-std::int64_t{amount_}); }

    // When it began.
    std::uint32_t by_others() const { return by_others_; }

   private:
    UseCount& count_;
    std::uint32_t amount_;
    std::uint32_t by_others_;
  };

 private:
  // Returns the count before.
  std::uint32_t add(std::int64_t amount) {
    const auto process = static_cast<std::uint64_t>(getpid());
    for (std::uint64_t word = word_;;) {
      const auto before = static_cast<std::uint32_t>(word >> 32 == process ? word : 0);
      const auto after = static_cast<std::uint32_t>(std::max<std::int64_t>(0, before + amount));
      if (word_.compare_exchange_weak(word, process << 32 | after)) return before;
    }
  }

  std::atomic<std::uint64_t> word_ = 0;  // the id of the process, above its count
};

}  // namespace tilebase
