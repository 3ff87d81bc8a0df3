// A table file: what it is of, and its entries. docs/format.md is the specification.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/lookup/puzzle.hpp"

namespace tilebase {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

// The ranks that one block of a file covers. It is 8!/2, which the generator works on at a time.
// More would compress a little better, and make each probe of a cold table slower.
inline constexpr std::uint64_t block_states = 20160;

enum class Encoding : std::uint8_t {
  full,     // a byte of distance and a byte of parent moves a state, compressed
  compact,  // only enough of the distance to tell a parent from any other neighbour
};

inline constexpr std::array<std::string_view, 2> encoding_names{"full", "compact"};
constexpr std::string_view name_of(Encoding encoding) {
  return encoding_names[static_cast<int>(encoding)];
}

// Where neighbours' distances always differ by one, bit 1 of a distance tells them apart. Where
// neighbours may be level, a compact table holds the distance modulo 3, in two bits.
inline int compact_bits(const Puzzle& puzzle) {
  const bool alternates = puzzle.rules == Rules::single
                              ? !puzzle.blank_is_free()
                              : puzzle.rules == Rules::diagonal && puzzle.is_ordinary();
  return alternates ? 1 : 2;
}

struct Fingerprint {
  std::array<std::uint8_t, 16> bytes{};
  friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
};

std::string to_string(const Fingerprint& fingerprint);

struct Header {
  Puzzle puzzle;
  Encoding encoding = Encoding::full;
  Rank states = 0;
  std::vector<std::uint64_t> counts{};  // the states at each depth
  Fingerprint fingerprint{};
  std::uint64_t file_size = 0;
  CellSet pattern = 0;  // none: the whole puzzle
  Rank copies = 1;      // the entries of each state: a table tells apart some tiles that are alike

  // The earliest that can hold it.
  int version() const { return puzzle.is_ordinary() ? 1 : puzzle.has_walls() ? 3 : 2; }
  Rank entries() const { return states * copies; }
  int max_depth() const { return static_cast<int>(counts.size()) - 1; }
  int entry_bits() const { return encoding == Encoding::full ? 16 : compact_bits(puzzle); }

  // A run is block_states ranks. It makes one block of a compact table, and two of a full one:
  // its distances, then its parent sets.
  std::uint64_t runs() const { return (entries() + block_states - 1) / block_states; }
  std::uint64_t blocks_per_run() const { return encoding == Encoding::full ? 2 : 1; }
  std::uint64_t blocks() const { return runs() * blocks_per_run(); }
  std::size_t states_in_run(std::uint64_t run) const;
  std::size_t plain_size(std::uint64_t block) const;

  std::uint64_t index_entry_size() const { return encoding == Encoding::full ? 16 : 8; }
  std::uint64_t index_offset() const;
  std::uint64_t data_offset() const { return index_offset() + blocks() * index_entry_size(); }
};

class Descriptor;

// Opening reads only the header. A Table reads its file and does not map it, so that one which
// shrinks is an error and not a crash, and so that memory does not grow with the blocks touched.
class TableFile {
 public:
  explicit TableFile(const std::filesystem::path& path);

  // The bytes must outlive it.
  TableFile(ByteView bytes, std::string name);

  const std::string& name() const { return name_; }
  const Header& header() const { return header_; }

  // The bytes at that offset, in `buffer` or in place.
  ByteView read(std::uint64_t offset, std::size_t size, Bytes& buffer) const;
  void read_into(std::uint64_t offset, std::span<std::uint8_t> out) const;

 private:
  friend class PatternTable;  // which maps the file

  void read_header(std::uint64_t file_size);

  std::string name_;
  std::shared_ptr<const Descriptor> file_;  // null for bytes in memory
  ByteView memory_;
  Header header_;
};

// Enough for every parent set of a 12-cell table.
inline constexpr std::size_t default_cache_bytes = 256'000'000;

// The entries of a table, by rank. Any number of threads may probe it at once.
//
// A block is read and checked when it is first needed. Blocks are kept, first come first served,
// until the cache is full or memory is short, and never evicted: probes are spread evenly but for
// those near the goal, which come first. So a probe needs no lock.
class Table {
 public:
  explicit Table(TableFile file, std::size_t cache_bytes = default_cache_bytes);
  ~Table();

  const TableFile& file() const { return file_; }
  const Header& header() const { return file_.header(); }

  // These throw InputError for a rank past the last, or for a table of the other encoding.
  // For the full encoding. Bit i of a parent set is move i of legal_moves.
  int distance(Rank rank) const { return byte<Encoding::full>(rank / block_states * 2, rank); }
  unsigned parents(Rank rank) const {
    return byte<Encoding::full>(rank / block_states * 2 + 1, rank);
  }

  // For the compact encoding, which every pattern database has: compact_code of the distance.
  unsigned code(Rank rank) const {
    const std::size_t bit = rank % block_states * code_bits_;
    return byte<Encoding::compact>(rank / block_states, rank, bit / 8) >> bit % 8 &
           ((1U << code_bits_) - 1);
  }

 private:
  struct Cache;
  struct Kept {
    std::uint64_t key;
    std::size_t entries;
    Bytes plain;
  };

  // A probe of the wrong encoding matches no block that is kept, so only a miss need check for it.
  static constexpr std::uint64_t key_of(Encoding encoding, std::uint64_t block) {
    return encoding == Encoding::full ? block : ~block;
  }

  template <Encoding Probed>
  std::uint8_t byte(std::uint64_t block, Rank rank, std::size_t offset) const {
    const Kept* kept = slots_[block & slot_mask_].load(std::memory_order_acquire);
    if (kept != nullptr && kept->key == key_of(Probed, block) &&
        rank % block_states < kept->entries)
      return kept->plain[offset];
    return read_byte(Probed, block, rank, offset);
  }

  template <Encoding Probed>
  std::uint8_t byte(std::uint64_t block, Rank rank) const {
    return byte<Probed>(block, rank, rank % block_states);
  }

  std::uint8_t read_byte(Encoding probed, std::uint64_t block, Rank rank, std::size_t offset) const;

  TableFile file_;
  int code_bits_;
  std::size_t slot_mask_;
  mutable std::vector<std::atomic<const Kept*>> slots_;  // each owns its block

  std::unique_ptr<Cache> cache_;
};

}  // namespace tilebase
