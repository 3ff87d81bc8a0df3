#include "tilebase/lookup/table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "lookup/os/lock_free.hpp"
#include "lookup/os/memory.hpp"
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

  // Null if all are in use.
  std::unique_ptr<BlockReader> take_reader() {
    for (Spare<BlockReader>& spare : readers) {
      if (std::unique_ptr<BlockReader> reader = spare.take()) return reader;
    }
    return nullptr;
  }

  void put_back(std::unique_ptr<BlockReader> reader) {
    for (Spare<BlockReader>& spare : readers) {
      if (reader) reader = spare.put(std::move(reader));
    }
  }

  GrowthLimit limit;
  std::atomic<std::size_t> size = 0;
  std::array<Spare<BlockReader>, 16> readers;
};

Table::Table(TableFile file, std::size_t cache_bytes)
    : file_(std::move(file)),
      code_bits_(compact_bits(header().puzzle)),
      slot_mask_(slots_for(header(), cache_bytes) - 1),
      slots_(slot_mask_ + 1),
      cache_(std::make_unique<Cache>(cache_bytes)) {}

Table::~Table() {
  for (const std::atomic<const Kept*>& slot : slots_) delete slot.load();
}

std::uint8_t Table::read_byte(Encoding probed, std::uint64_t block, Rank rank,
                              std::size_t offset) const {
  if (probed != header().encoding) {
    throw InputError({file_.name() + (probed == Encoding::full
                                          ? " is compact, so it holds no distances or parent sets"
                                          : " is full, so it holds no codes"),
                      header().pattern != 0 ? "give its folder to a Catalog, and ask a Solver"
                                            : "ask a Solver, which can use either kind"});
  }
  if (rank >= header().entries()) {
    throw InputError(file_.name() + " has no such entry; check the rank");
  }
  std::unique_ptr<BlockReader> reader = cache_->take_reader();
  if (!reader) reader = std::make_unique<BlockReader>(file_);
  const ByteView plain = reader->read(block);
  const std::uint8_t found = plain[offset];
  std::atomic<const Kept*>& slot = slots_[block & slot_mask_];
  if (slot.load() == nullptr && cache_->limit.allows(cache_->size + plain.size())) {
    auto kept = std::make_unique<const Kept>(Kept{key_of(probed, block),
                                                  header().states_in_run(rank / block_states),
                                                  {plain.begin(), plain.end()}});
    if (const Kept* none = nullptr; slot.compare_exchange_strong(none, kept.get())) {
      cache_->size += kept.release()->plain.size();
    }
  }
  cache_->put_back(std::move(reader));
  return found;
}

}  // namespace tilebase
