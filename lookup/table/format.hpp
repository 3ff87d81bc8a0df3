// The structure of a table file, shared by its reader and its writer. docs/format.md is the
// specification.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "lookup/puzzle/pattern.hpp"
#include "lookup/puzzle/rank.hpp"
#include "lookup/puzzle/symmetry.hpp"
#include "lookup/table/bytes.hpp"

namespace tilebase {

inline constexpr std::uint32_t format_version = 1;

inline constexpr int max_table_depth = 255;

// No header, of any version, is longer.
inline constexpr std::size_t max_header_size = 4096;

// With one tile a move, neighbours' distances differ by exactly one, so bit 1 tells them apart.
// Multi-tile neighbours may also be level.
constexpr unsigned compact_code(Rules rules, int distance) {
  return rules == Rules::multi ? distance % 3 : distance / 2 % 2;
}

// The low bits of a distance that tell a parent from any other neighbour, under any rules.
inline constexpr std::size_t parent_code_bits = 2;

Bytes encode_header(const Header& header);

// `start` is the first max_header_size bytes of a file, or all of a shorter one. Throws TableError,
// with `name` in the message, unless they begin with a sound header for a file of that size.
Header decode_header(ByteView start, std::uint64_t file_size, const std::string& name);

[[noreturn]] void throw_damaged(const std::string& name, const std::string& fault);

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
