#include "tilebase/lookup/table/table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tilebase {
namespace {

// Twice what the cache can hold, so that a full table's parent sets alone can fill it.
std::size_t slots_for(const Header& header, std::size_t cache_bytes) {
  return std::bit_ceil(
      std::min<std::uint64_t>(header.blocks(), cache_bytes / header.plain_size(0) * 2));
}

}  // namespace

Table::Table(TableFile file, std::size_t cache_bytes)
    : file_(std::move(file)),
      code_bits_(compact_bits(header().puzzle.rules)),
      cache_limit_(cache_bytes),
      slot_mask_(slots_for(header(), cache_bytes) - 1),
      slots_(slot_mask_ + 1) {}

std::uint8_t Table::read_byte(std::uint64_t block, std::size_t offset) const {
  std::unique_lock lock(mutex_);
  if (idle_readers_.empty()) idle_readers_.push_back(std::make_unique<BlockReader>(file_));
  std::unique_ptr<BlockReader> reader = std::move(idle_readers_.back());
  idle_readers_.pop_back();
  lock.unlock();
  const ByteView plain = reader->read(block);
  lock.lock();
  idle_readers_.push_back(std::move(reader));
  ++blocks_read_;
  std::atomic<const Kept*>& slot = slots_[block & slot_mask_];
  if (slot.load() == nullptr && cached_bytes_ + plain.size() <= cache_limit_) {
    kept_.push_back({block, {plain.begin(), plain.end()}});
    cached_bytes_ += plain.size();
    slot.store(&kept_.back(), std::memory_order_release);
  }
  return plain[offset];
}

std::uint64_t Table::blocks_read() const {
  const std::lock_guard lock(mutex_);
  return blocks_read_;
}

std::size_t Table::cached_bytes() const {
  const std::lock_guard lock(mutex_);
  return cached_bytes_;
}

}  // namespace tilebase
