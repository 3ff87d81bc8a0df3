#include "lookup/table/format.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "tilebase/lookup/error.hpp"

namespace tilebase {
namespace {

constexpr std::array<std::uint8_t, 8> magic{0x89, 'T', 'L', 'B', '\r', '\n', 0x1a, '\n'};

// Offsets in the header. Those after the goal count from its end.
constexpr std::size_t version_at = 8;
constexpr std::size_t size_at = 12;
constexpr std::size_t identity_at = 16;
constexpr std::size_t goal_at = 20;
constexpr std::size_t states_at = 12;
constexpr std::size_t file_size_at = 20;
constexpr std::size_t fingerprint_at = 28;
constexpr std::size_t counts_at = 44;
constexpr std::size_t checksum_size = 8;

constexpr std::size_t goal_end(std::uint32_t version) { return goal_at + (version == 1 ? 32 : 64); }

// In the goal, any_tile or a tile that is not the pattern's.
constexpr std::uint8_t other_tile = 255;
constexpr std::uint8_t wall_in_goal = 254;

std::uint64_t hash(ByteView bytes, std::uint64_t seed = 0) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

// The part of the header that says what the table is of.
Bytes identity_of(const Header& header) {
  const Puzzle& puzzle = header.puzzle;
  Bytes bytes{static_cast<std::uint8_t>(puzzle.shape.rows),
              static_cast<std::uint8_t>(puzzle.shape.cols), static_cast<std::uint8_t>(puzzle.rules),
              static_cast<std::uint8_t>(header.encoding)};
  const Board goal = puzzle.goal();
  for (int cell = 0; cell < puzzle.shape.cells(); ++cell) {
    const bool named = header.pattern == 0 ? goal.written(cell) != any_tile
                                           : cell == goal.blank() || has_cell(header.pattern, cell);
    bytes.push_back(goal[cell] == wall_tile ? wall_in_goal
                    : named                 ? static_cast<std::uint8_t>(goal[cell])
                                            : other_tile);
  }
  bytes.resize(goal_end(header.version()) - identity_at);
  return bytes;
}

// Checks what every version shares, and returns the header's bytes.
ByteView checked_envelope(ByteView start, const std::string& name) {
  const std::size_t compared = std::min(start.size(), magic.size());
  if (start.empty() || !std::equal(magic.begin(), magic.begin() + compared, start.begin())) {
    throw TableError(
        {name + " is not a tilebase table", "name one, or generate one", {}, Code::damaged_table});
  }
  if (start.size() < identity_at) throw_damaged(name, "it ends inside its header");
  const auto version = load_little<std::uint32_t>(&start[version_at]);
  const auto size = load_little<std::uint32_t>(&start[size_at]);
  const bool sound = size >= identity_at + checksum_size && size <= start.size() &&
                     hash(start.first(size - checksum_size)) ==
                         load_little<std::uint64_t>(&start[size - checksum_size]);
  if (version > newest_format_version) {
    throw TableError({name + (sound ? " has" : " is damaged, or has") + " format version " +
                          std::to_string(version) + ", newer than this program's " +
                          std::to_string(newest_format_version),
                      "upgrade tilebase, or generate the table again",
                      {},
                      Code::damaged_table});
  }
  if (!sound) throw_damaged(name, "its header is cut short or fails its checksum");
  return start.first(size);
}

// Each reader sets the puzzle and the states, and is false if no table has that goal. Counting a
// pattern's states would slow every opening, so whoever ranks them checks that.
bool read_ordinary_goal(ByteView goal, ByteView rest, Header& header) {
  const Shape shape = header.puzzle.shape;
  const auto blank = static_cast<int>(std::find(goal.begin(), goal.end(), 0) - goal.begin());
  if (blank == shape.cells() || shape.cells() > max_pattern_cells) return false;
  header.puzzle = puzzle_for(Board::in_order(shape, blank), header.puzzle.rules);
  if (std::find(goal.begin(), goal.end(), other_tile) == goal.end()) {
    if (goal.size() > max_ranked_cells) return false;
    header.states = Ranking(header.puzzle).states();
    return true;
  }
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (goal[cell] != blank_tile && goal[cell] != other_tile) header.pattern |= only_cell(cell);
  }
  header.states = load_little<std::uint64_t>(&rest[states_at]);
  return is_valid_pattern(header.puzzle, header.pattern) && header.encoding == Encoding::compact &&
         header.states <= factorial(max_ranked_cells);
}

bool read_classes(ByteView goal, Header& header) try {
  std::vector<Tile> tiles(goal.begin(), goal.end());
  std::ranges::replace(tiles, other_tile, any_tile);
  std::ranges::replace(tiles, wall_in_goal, wall_tile);
  header.puzzle = puzzle_for(Board::with_alike(header.puzzle.shape, tiles), header.puzzle.rules);
  const Extent extent(header.puzzle);
  if (!extent.is_ranked()) return false;
  header.states = static_cast<Rank>(extent.states);
  header.copies = static_cast<Rank>(extent.copies);
  return header.encoding == Encoding::compact || can_be_full(header.puzzle);
} catch (const InputError&) {
  return false;
}

// False if the fields describe no possible table.
bool read_fields(ByteView bytes, Header& header) {
  const auto version = load_little<std::uint32_t>(&bytes[version_at]);
  if (bytes.size() < goal_end(version) + counts_at + 8 + checksum_size) return false;
  const ByteView identity = bytes.subspan(identity_at);
  const ByteView rest = bytes.subspan(goal_end(version));
  const Shape shape{identity[0], identity[1]};
  if (!shape.is_valid() || goal_at + shape.cells() > goal_end(version)) return false;
  if (identity[2] >= rules_names.size() || identity[3] >= encoding_names.size()) return false;
  header.puzzle = {shape, static_cast<Rules>(identity[2])};
  header.encoding = static_cast<Encoding>(identity[3]);
  const ByteView goal = bytes.subspan(goal_at, shape.cells());
  if (!(version == 1 ? read_ordinary_goal(goal, rest, header) : read_classes(goal, header)))
    return false;
  header.file_size = load_little<std::uint64_t>(&rest[file_size_at]);
  std::copy_n(&rest[fingerprint_at], 16, header.fingerprint.bytes.begin());
  Rank left = header.states;
  for (std::size_t at = counts_at; at + 8 + checksum_size <= rest.size(); at += 8) {
    const auto count = load_little<std::uint64_t>(&rest[at]);
    if (count == 0 || count > left) return false;
    left -= count;
    header.counts.push_back(count);
  }
  if (left != 0 || header.max_depth() > max_table_depth) return false;
  const std::uint64_t raw_end =
      header.data_offset() + (header.entries() * header.entry_bits() + 7) / 8;
  const bool size_fits = header.encoding == Encoding::compact
                             ? header.file_size == raw_end
                             : header.file_size > header.data_offset();
  // Every other field follows from these.
  const Bytes expected = encode_header(header);
  return size_fits && std::equal(expected.begin(), expected.end(), bytes.begin(), bytes.end());
}

}  // namespace

bool starts_like_table(ByteView start) {
  return start.size() >= magic.size() && std::equal(magic.begin(), magic.end(), start.begin());
}

std::string to_string(const Fingerprint& fingerprint) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : fingerprint.bytes) text += {digits[byte >> 4], digits[byte & 15]};
  return text;
}

std::size_t Header::states_in_run(std::uint64_t run) const {
  return std::min(block_states, entries() - run * block_states);
}

std::size_t Header::plain_size(std::uint64_t block) const {
  return (states_in_run(block / blocks_per_run()) * entry_bits() / blocks_per_run() + 7) / 8;
}

std::uint64_t Header::index_offset() const {
  return goal_end(version()) + counts_at + 8 * counts.size() + checksum_size;
}

Bytes encode_header(const Header& header) {
  Bytes bytes(magic.begin(), magic.end());
  append_little(static_cast<std::uint32_t>(header.version()), bytes);
  append_little(static_cast<std::uint32_t>(header.index_offset()), bytes);
  for (const std::uint8_t byte : identity_of(header)) bytes.push_back(byte);
  append_little(static_cast<std::uint32_t>(header.entry_bits()), bytes);
  append_little(static_cast<std::uint32_t>(block_states), bytes);
  append_little(static_cast<std::uint32_t>(header.counts.size()), bytes);
  append_little(header.states, bytes);
  append_little(header.file_size, bytes);
  for (const std::uint8_t byte : header.fingerprint.bytes) bytes.push_back(byte);
  for (const std::uint64_t count : header.counts) append_little(count, bytes);
  append_little(hash(bytes), bytes);
  return bytes;
}

Header decode_header(ByteView start, std::uint64_t file_size, const std::string& name) {
  Header header;
  if (!read_fields(checked_envelope(start, name), header)) {
    throw_damaged(name, "its header contradicts itself");
  }
  if (file_size != header.file_size) {
    throw_damaged(name, "it has " + std::to_string(file_size) + " bytes and should have " +
                            std::to_string(header.file_size));
  }
  return header;
}

void throw_damaged(const std::string& name, const std::string& fault) {
  throw TableError({name + " is damaged: " + fault, "generate it again", {}, Code::damaged_table});
}

BlockHasher::BlockHasher(const Header& header) : seed_(hash(identity_of(header))) {}

std::uint64_t BlockHasher::operator()(std::uint64_t block, ByteView bytes) const {
  return hash(bytes, seed_ + block);
}

struct Fingerprinter::State : XXH3_state_t {};

Fingerprinter::Fingerprinter() : state_(std::make_unique<State>()) {
  XXH3_128bits_reset(state_.get());
}
Fingerprinter::~Fingerprinter() = default;

void Fingerprinter::add(ByteView plain_hashes) {
  XXH3_128bits_update(state_.get(), plain_hashes.data(), plain_hashes.size());
}

Fingerprint Fingerprinter::result() const {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits_digest(state_.get()));
  return {std::to_array(canonical.digest)};
}

}  // namespace tilebase
