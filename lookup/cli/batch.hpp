// Answers on many threads, which are delivered in order.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <future>
#include <utility>
#include <vector>

namespace tilebase::cli {

// A ring of slots of questions: one is filled while the others are answered. `answer` is called for
// a slot on some thread, and then `deliver` on the caller's, which must leave it empty().
template <class Slot>
class Batch {
 public:
  using Work = std::function<void(Slot&)>;

  // With one thread, `answer` runs on the caller's.
  Batch(int threads, Work answer, Work deliver)
      : answer_(std::move(answer)),
        deliver_(std::move(deliver)),
        ring_(threads == 1 ? 1 : threads + 1) {}

  Slot& filling() { return ring_[at_].slot; }

  // Has that slot answered, and delivers the oldest. This and `drain` throw what `answer` threw,
  // after delivering its slot, and nothing is delivered after that.
  void send() {
    // Given the choice, std::async defers only if no thread is to be had.
    start(ring_.size() == 1 ? std::launch::deferred : std::launch::async | std::launch::deferred);
    deliver_next();
  }

  // Answers and delivers all that has been filled.
  void drain() {
    if (failure_) std::rethrow_exception(failure_);
    if (!filling().empty()) start(std::launch::deferred).wait();
    for (std::size_t left = ring_.size(); left > 0; --left) deliver_next();
  }

 private:
  struct Place {
    Slot slot;
    std::future<void> answered;  // which waits for its thread when it is destroyed
  };

  std::future<void>& start(std::launch policy) {
    return ring_[at_].answered = std::async(policy, std::cref(answer_), std::ref(filling()));
  }

  void deliver_next() try {
    at_ = (at_ + 1) % ring_.size();
    std::future<void>& answered = ring_[at_].answered;
    if (!answered.valid()) return;
    answered.wait();
    deliver_(filling());
    answered.get();
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }

  Work answer_;
  Work deliver_;
  std::vector<Place> ring_;
  std::size_t at_ = 0;
  std::exception_ptr failure_;
};

}  // namespace tilebase::cli
