// The structure of a table file, shared by its reader and its writer. docs/format.md is the
// specification.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/lookup/puzzle/pattern.hpp"
#include "tilebase/lookup/puzzle/rank.hpp"
#include "tilebase/lookup/puzzle/symmetry.hpp"
#include "tilebase/lookup/table/bytes.hpp"

namespace tilebase {

inline constexpr std::uint32_t format_version = 1;

// The ranks that one block covers: a chunk of the sweep, and so a whole number of smaller planes.
// More would compress a little better, and make each probe of a cold table slower.
inline constexpr std::uint64_t block_states = 20160;

inline constexpr int max_table_depth = 255;

// No header, of any version, is longer.
inline constexpr std::size_t max_header_size = 4096;

enum class Layout : std::uint8_t {
  full,     // a byte of distance and a byte of parent moves a state, compressed
  compact,  // only enough of the distance to tell a parent from any other neighbour
};

inline constexpr std::array<std::string_view, 2> layout_names{"full", "compact"};
constexpr std::string_view name_of(Layout layout) { return layout_names[static_cast<int>(layout)]; }

constexpr int compact_bits(Rules rules) { return rules == Rules::multi ? 2 : 1; }

// With one tile a move, neighbours' distances differ by exactly one, so bit 1 tells them apart.
// Multi-tile neighbours may also be level.
constexpr unsigned compact_code(Rules rules, int distance) {
  return rules == Rules::multi ? distance % 3 : distance / 2 % 2;
}

struct Fingerprint {
  std::array<std::uint8_t, 16> bytes{};
  friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
};

std::string to_string(const Fingerprint& fingerprint);

struct Header {
  Puzzle puzzle;
  Layout layout = Layout::full;
  Rank states = 0;
  std::vector<std::uint64_t> counts{};  // the states at each depth
  Fingerprint fingerprint{};
  std::uint64_t file_size = 0;
  CellSet pattern = 0;  // none: the whole puzzle

  int max_depth() const { return static_cast<int>(counts.size()) - 1; }
  int entry_bits() const { return layout == Layout::full ? 16 : compact_bits(puzzle.rules); }

  // A run is block_states ranks. It makes one block of a compact table, and two of a full one:
  // its distances, then its parent sets.
  std::uint64_t runs() const { return (states + block_states - 1) / block_states; }
  std::uint64_t blocks_per_run() const { return layout == Layout::full ? 2 : 1; }
  std::uint64_t blocks() const { return runs() * blocks_per_run(); }
  std::size_t states_in_run(std::uint64_t run) const;
  std::size_t plain_size(std::uint64_t block) const;

  std::uint64_t index_entry_size() const { return layout == Layout::full ? 16 : 8; }
  std::uint64_t index_offset() const;
  std::uint64_t data_offset() const { return index_offset() + blocks() * index_entry_size(); }
};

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

// `plain_hashes` has the little-endian hash of each block's plain content, in order.
Fingerprint fingerprint_of(ByteView plain_hashes);

// Whether a file with these first bytes is a table, of any version, sound or not.
bool starts_like_table(ByteView start);

}  // namespace tilebase
