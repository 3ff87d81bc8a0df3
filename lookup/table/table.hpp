// The entries of a table, by rank. Any number of threads may probe one Table at once.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "tilebase/lookup/table/table_file.hpp"

namespace tilebase {

// Enough for every parent set of a 12-cell table.
inline constexpr std::size_t default_cache_bytes = 256'000'000;

// A block is read and checked when it is first needed. Blocks are kept, first come first served,
// until the cache is full, and never evicted: probes are spread evenly but for those near the goal,
// which come first. So a probe that hits needs no lock.
class Table {
 public:
  explicit Table(TableFile file, std::size_t cache_bytes = default_cache_bytes);

  const TableFile& file() const { return file_; }
  const Header& header() const { return file_.header(); }

  // For the full layout. Bit i of a parent set is move i of legal_moves.
  int distance(Rank rank) const { return byte(rank / block_states * 2, rank % block_states); }
  unsigned parents(Rank rank) const {
    return byte(rank / block_states * 2 + 1, rank % block_states);
  }

  // For the compact layout: compact_code of the state's distance.
  unsigned code(Rank rank) const {
    const std::size_t bit = rank % block_states * code_bits_;
    return byte(rank / block_states, bit / 8) >> bit % 8 & ((1U << code_bits_) - 1);
  }

  std::uint64_t blocks_read() const;
  std::size_t cached_bytes() const;

 private:
  struct Kept {
    std::uint64_t block;
    Bytes plain;
  };

  std::uint8_t byte(std::uint64_t block, std::size_t offset) const {
    const Kept* kept = slots_[block & slot_mask_].load(std::memory_order_acquire);
    if (kept != nullptr && kept->block == block) return kept->plain[offset];
    return read_byte(block, offset);
  }

  std::uint8_t read_byte(std::uint64_t block, std::size_t offset) const;

  TableFile file_;
  int code_bits_;
  std::size_t cache_limit_;
  std::size_t slot_mask_;
  mutable std::vector<std::atomic<const Kept*>> slots_;

  mutable std::mutex mutex_;  // guards all below
  mutable std::deque<Kept> kept_;
  mutable std::vector<std::unique_ptr<BlockReader>> idle_readers_;
  mutable std::size_t cached_bytes_ = 0;
  mutable std::uint64_t blocks_read_ = 0;
};

}  // namespace tilebase
