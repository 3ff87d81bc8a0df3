// How the frontier search writes a state down: as a hash, and a path that leads to it from the
// goal. A path takes a few bytes on a board of any size, where a packed 100x100 board takes 17 KB.
//
// A record is a tag of 32 bits, then the number of the solved board that the path starts from, then
// each move as a number: its direction, and above that its length less 1. The tag is the low half
// of the state's hash.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "lookup/table/bytes.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase::frontier {

using Record = const std::uint8_t*;

// Records are read and written by whole words, so a buffer has this much room after its last.
inline constexpr std::size_t overrun = 8;

inline std::uint32_t tag_of(Record record) { return load_little<std::uint32_t>(record); }

// A turn or reflection of the board that, once the tiles are renamed, leaves the goal as it is.
struct Mirror {
  std::vector<int> cell;    // where each goes
  std::vector<int> source;  // and the reverse
  std::vector<Tile> tile;
  // The hash of a board's image is the sum of tile_key * cell_key over its tiles.
  std::vector<std::uint64_t> cell_key;
  std::vector<std::uint64_t> tile_key;
};

// What all the records of one search have in common.
struct Scheme {
  Scheme(const Board& goal, Rules goal_rules, bool uses_symmetry);

  // Where the number of a path's next move goes.
  std::size_t bit_after(int depth) const { return 32 + start_bits + move_bits * depth; }
  std::size_t bytes(int depth) const { return (bit_after(depth) + 7) / 8; }

  Shape shape;
  Rules rules;
  std::vector<Tile> solved;     // as the goal is written, with its tiles numbered from 1
  std::vector<int> starts;      // the cells where a solved board may have its blank
  std::vector<Mirror> mirrors;  // the identity first
  std::vector<std::array<std::uint8_t, 8>> reach;  // by cell and direction: the longest slide
  std::vector<std::uint8_t> ways;  // by cell: a bit for each direction that has a move
  std::array<std::uint8_t, 8>
      wasted{};             // by direction: a bit for each that is never worth taking next
  std::uint64_t steps = 0;  // a byte for each direction: its cell_step
  std::size_t start_bits = 0;
  std::size_t direction_bits = 0;
  std::size_t move_bits = 0;
};

// A record that is yet to be written.
struct Child {
  Record parent;
  std::uint64_t hash;
  std::size_t move;
};

// The board that a record stands for. The work is on the cells near the path, and not on them all.
class Replay {
 public:
  explicit Replay(const Scheme& scheme) : scheme_(scheme), board_(scheme.solved) {}

  void play(Record record, int depth);

  // Mirror images have one hash. It is odd if the board may be an image of itself.
  std::uint64_t hash() const;

  // Whether the boards are equal, or mirror images. This does not rest on their hashes.
  bool is_like(const Replay& other) const;

  // How many different boards this and its images are.
  std::size_t images() const;

  // Adds one for each move that could lead deeper.
  void add_children(Record record, std::vector<Child>& children) const;

 private:
  using Hashes = std::array<std::uint64_t, 8>;  // one for each mirror

  // A cell that the blank has been in, and the tile that then slid into it.
  struct Visited {
    int cell;
    Tile tile;
  };

  template <bool IsUsual>
  void play_by(Record record, int depth);
  Hashes image_hashes() const;

  bool has_image(const Mirror& mirror, const Replay& other) const;

  const Scheme& scheme_;
  std::vector<Tile> board_;
  std::vector<Visited> trail_{{}};  // no other cell differs from the goal's
  std::size_t slid_ = 0;            // tiles; the blank is in trail_[slid_]
  unsigned wasted_ = 0;             // the directions, after the last move
  int first_cell_ = 0;              // of the trail, row by row
  int last_cell_ = 0;
};

}  // namespace tilebase::frontier
