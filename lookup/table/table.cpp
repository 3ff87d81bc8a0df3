#include "tilebase/lookup/table.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <mutex>
#include <utility>

#include "lookup/table/block_reader.hpp"

namespace tilebase {
namespace {

// Twice what the cache can hold, so that a full table's parent sets alone can fill it.
std::size_t slots_for(const Header& header, std::size_t cache_bytes) {
  return std::bit_ceil(
      std::min<std::uint64_t>(header.blocks(), cache_bytes / header.plain_size(0) * 2));
}

}  // namespace

struct Table::Cache {
  explicit Cache(std::size_t bytes) : limit(bytes) {}

  std::size_t limit;
  std::mutex mutex;  // guards all below
  std::deque<Kept> kept;
  std::vector<std::unique_ptr<BlockReader>> idle_readers;
  std::size_t size = 0;
  std::uint64_t blocks_read = 0;
};

Table::~Table() = default;

Table::Table(TableFile file, std::size_t cache_bytes)
    : file_(std::move(file)),
      code_bits_(compact_bits(header().puzzle)),
      slot_mask_(slots_for(header(), cache_bytes) - 1),
      slots_(slot_mask_ + 1),
      cache_(std::make_unique<Cache>(cache_bytes)) {}

std::uint8_t Table::read_byte(std::uint64_t block, std::size_t offset) const {
  if (block >= header().blocks() || offset >= header().plain_size(block)) {
    throw InputError(file_.name() + " has no such entry; check the rank and the encoding");
  }
  std::unique_lock lock(cache_->mutex);
  if (cache_->idle_readers.empty())
    cache_->idle_readers.push_back(std::make_unique<BlockReader>(file_));
  std::unique_ptr<BlockReader> reader = std::move(cache_->idle_readers.back());
  cache_->idle_readers.pop_back();
  lock.unlock();
  const ByteView plain = reader->read(block);
  lock.lock();
  cache_->idle_readers.push_back(std::move(reader));
  ++cache_->blocks_read;
  std::atomic<const Kept*>& slot = slots_[block & slot_mask_];
  if (slot.load() == nullptr && cache_->size + plain.size() <= cache_->limit) {
    cache_->kept.push_back({block, {plain.begin(), plain.end()}});
    cache_->size += plain.size();
    slot.store(&cache_->kept.back(), std::memory_order_release);
  }
  return plain[offset];
}

std::uint64_t Table::blocks_read() const {
  const std::lock_guard lock(cache_->mutex);
  return cache_->blocks_read;
}

std::size_t Table::cached_bytes() const {
  const std::lock_guard lock(cache_->mutex);
  return cache_->size;
}

}  // namespace tilebase
