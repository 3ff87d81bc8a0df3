// The structure of a table file, shared by its reader and its writer. docs/format.md is the
// specification.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "lookup/puzzle/class_rank.hpp"
#include "lookup/puzzle/pattern.hpp"
#include "lookup/puzzle/symmetry.hpp"
#include "lookup/table/bytes.hpp"

namespace tilebase {

inline constexpr std::uint32_t newest_format_version = 3;

inline constexpr int max_table_depth = 255;

// No header, of any version, is longer.
inline constexpr std::size_t max_header_size = 4096;

// The entry of a compact table that has so many compact_bits.
constexpr unsigned compact_code(int bits, int distance) {
  return bits == 2 ? distance % 3 : distance / 2 % 2;
}

// A parent set is a byte, and a long board has more than eight multi-tile moves.
inline bool can_be_full(const Puzzle& puzzle) {
  return puzzle.rules != Rules::multi || puzzle.shape.rows + puzzle.shape.cols - 2 <= 8;
}

// The low bits of a distance that tell a parent from any other neighbour, under any rules.
inline constexpr std::size_t parent_code_bits = 2;

Bytes encode_header(const Header& header);

// `start` is the first max_header_size bytes of a file, or all of a shorter one. Throws TableError,
// with `name` in the message, unless they begin with a sound header for a file of that size.
Header decode_header(ByteView start, std::uint64_t file_size, const std::string& name);

[[noreturn]] void throw_damaged(const std::string& name, const std::string& fault);

// For a walk downhill that does not end.
[[noreturn]] inline void throw_lost(const TableFile& file) {
  throw_damaged(file.name(), "its entries do not lead to the goal");
}

// Hashes a block so that it fits one position of one kind of table.
class BlockHasher {
 public:
  explicit BlockHasher(const Header& header);
  std::uint64_t operator()(std::uint64_t block, ByteView bytes) const;

 private:
  std::uint64_t seed_;
};

// It takes the little-endian hash of each block's plain content, in order and in any pieces.
class Fingerprinter {
 public:
  Fingerprinter();
  ~Fingerprinter();

  void add(ByteView plain_hashes);
  Fingerprint result() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Whether a file with these first bytes is a table, of any version, sound or not.
bool starts_like_table(ByteView start);

}  // namespace tilebase
