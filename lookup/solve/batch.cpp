// A ring of slots: one fills while the others are answered, and they are delivered in turn.
#include <algorithm>
#include <exception>
#include <system_error>
#include <utility>
#include <vector>

#include "lookup/os/parallel.hpp"
#include "lookup/os/thread.hpp"
#include "tilebase/lookup/tablebase.hpp"

namespace tilebase {
namespace {

// The questions that one thread answers at a time. More starts fewer threads; fewer holds less in
// memory.
constexpr std::size_t slot_size = 4000;

// One thread fills the slots, and cannot keep more than this busy.
constexpr int most_threads_unasked = 8;

}  // namespace

struct Batch::Ring {
  struct Slot {
    std::size_t filled = 0;
    std::exception_ptr failure;
    JoiningThread thread;
  };

  void answer_here(std::size_t slot) noexcept {
    try {
      answer(slot);
    } catch (...) {
      slots[slot].failure = std::current_exception();
    }
  }

  void answer_aside(std::size_t slot) {
    try {
      slots[slot].thread = JoiningThread([this, slot] { answer_here(slot); });
    } catch (const std::system_error&) {  // no more threads are to be had
      answer_here(slot);
    }
  }

  void deliver_next() {
    filling = (filling + 1) % slots.size();
    Slot& slot = slots[filling];
    if (slot.thread.joinable()) slot.thread.join();
    try {
      if (std::exchange(slot.filled, 0) > 0) deliver(filling);
      failure = slot.failure;
    } catch (...) {
      failure = std::current_exception();
    }
    if (failure) std::rethrow_exception(failure);
  }

  Work answer;
  Work deliver;
  std::vector<Slot> slots;
  std::size_t filling = 0;
  std::exception_ptr failure = nullptr;  // nothing is delivered after one
};

Batch::Batch(int threads, Work answer, Work deliver) {
  threads = threads == 0 ? std::min(threads_or_cores(0), most_threads_unasked)
                         : threads_or_cores(threads);
  ring_ = std::make_unique<Ring>(Ring{std::move(answer), std::move(deliver),
                                      std::vector<Ring::Slot>(threads == 1 ? 1 : threads + 1)});
}

Batch::~Batch() = default;

std::size_t Batch::slots() const { return ring_->slots.size(); }
std::size_t Batch::slot() const { return ring_->filling; }

void Batch::add(bool needs_search) {
  std::size_t& filled = ring_->slots[slot()].filled;
  filled += needs_search ? slot_size : 1;
  if (filled < slot_size) return;
  if (slots() == 1) {
    ring_->answer_here(slot());
  } else {
    ring_->answer_aside(slot());
  }
  ring_->deliver_next();
}

void Batch::drain() {
  if (ring_->failure) std::rethrow_exception(ring_->failure);
  if (ring_->slots[slot()].filled > 0) ring_->answer_here(slot());
  for (std::size_t left = slots(); left > 0; --left) ring_->deliver_next();
}

}  // namespace tilebase
