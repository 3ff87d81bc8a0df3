// One thread's work on a part: it drops the duplicates, counts the rest and writes their children.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gen/frontier/layer.hpp"
#include "gen/frontier/record.hpp"
#include "tilebase/gen/job.hpp"

namespace tilebase::frontier {

// How a thread divides its memory.
struct SieveSizes {
  std::size_t parts;        // a power of two
  std::size_t block_bytes;  // it fills a block for each part
  std::size_t table_bytes;  // a part that needs more is sifted in several passes
};

// The layers of one step. The candidates are the children of the depth before. Those that are new
// are in neither of the two layers before them.
struct Layers {
  std::span<const Layer* const> older;
  const Layer& candidates;
  Layer* children;  // null at the last depth
};

class Sieve {
 public:
  Sieve(const Scheme& scheme, SieveSizes sizes, const Job& job);

  void add_solved_boards(Layer& layer);

  // The number of new states in that part, with their mirror images.
  std::uint64_t sift(const Layers& layers, std::size_t part);

  // Hands over the blocks that are not yet full.
  void flush(Layer& layer);

 private:
  void gather(const Layer& layer, std::size_t part, std::uint64_t pass, std::uint64_t passes);
  void drop_repeats();
  void drop_those_in(const Layer& layer, std::size_t part);
  std::uint64_t expand(Layer* children);

  Record candidate(std::size_t index) const { return records_.data() + index * record_bytes_; }
  std::size_t home_of(Record record) const;
  std::uint32_t& slot_for(Record record, int depth);
  bool is_candidate(std::size_t index, Record record, int depth);

  std::size_t part_of(const Child& child) const;
  std::uint8_t* end_of_block(std::size_t part) const;
  void write_children(Layer& layer, std::size_t bit);  // each with its move at that bit
  void flush(Layer& layer, std::size_t part);

  const Scheme& scheme_;
  SieveSizes sizes_;
  const Job& job_;
  Replay first_;
  Replay second_;

  int depth_ = 0;
  std::size_t record_bytes_ = 0;
  std::vector<std::uint8_t> records_;  // the candidates of this pass
  std::vector<std::uint8_t> is_new_;   // for each of them
  // A hash table with linear probing. A slot has its candidate's index plus 1 in the low bits, and
  // some of the tag above that.
  std::vector<std::uint32_t> slots_;
  int index_bits_ = 0;

  std::vector<std::uint8_t> block_read_;
  std::vector<Child> children_;
  Pages blocks_;
  std::vector<std::uint32_t> filled_;  // the bytes of each block
};

}  // namespace tilebase::frontier
