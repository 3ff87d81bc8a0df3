#include "lookup/solve/ida/move_filter.hpp"

#include <bit>
#include <utility>

#include "lookup/puzzle/pattern.hpp"
#include "lookup/puzzle/rank.hpp"

namespace tilebase::ida {
namespace {

constexpr int side = 4;
constexpr std::uint32_t untried = UINT32_MAX;
constexpr std::uint32_t replaceable = UINT32_MAX - 1;  // though no part of it is
constexpr std::uint32_t ends_badly = UINT32_MAX - 2;

// A sequence that nothing replaces. It is played on a torus, where all boxes fit in one word.
struct Sequence {
  std::uint64_t cells = 0xfedcba9876543210;
  std::int8_t row = side;  // of the blank, not wrapped
  std::int8_t col = side;
  std::uint8_t rows = 1 << side;  // those visited
  std::uint8_t cols = 1 << side;
  std::uint32_t parent = 0;  // without the last move
  std::uint32_t suffix = 0;  // without the first
  bool leads_to_rejection = false;
  std::array<std::uint32_t, 4> children{untried, untried, untried, untried};

  int blank() const { return row % side * side + col % side; }

  Sequence then(Direction direction) const {
    Sequence next;
    next.row = static_cast<std::int8_t>(row + row_step(direction));
    next.col = static_cast<std::int8_t>(col + col_step(direction));
    next.cells = PackedBoard{cells, blank()}.slid(next.blank() - blank()).cells;
    next.rows = rows | 1 << next.row;
    next.cols = cols | 1 << next.col;
    return next;
  }

  bool has_room_for(Direction direction) const {
    return count_of(rows | only_cell(row + row_step(direction))) <= side &&
           count_of(cols | only_cell(col + col_step(direction))) <= side;
  }

  bool replaces(const Sequence& later) const {
    return cells == later.cells && (rows & ~later.rows) == 0 && (cols & ~later.cols) == 0;
  }
};

// Every such sequence: the shorter first, and equals in the order.
class Sequences {
 public:
  Sequences(const MoveOrder& order, int depth) : all_(1) {
    for (std::uint32_t at = 0; depth > 0; --depth) {
      make_room(all_.size() + 4 * (all_.size() - at));
      for (const std::size_t end = all_.size(); at < end; ++at) {
        for (const Direction direction : order) {
          if (!is_diagonal(direction) && all_[at].has_room_for(direction)) extend(at, direction);
        }
      }
    }
  }

  const std::vector<Sequence>& all() const { return all_; }

 private:
  void extend(std::uint32_t at, Direction direction) {
    const int move = static_cast<int>(direction);
    Sequence next = all_[at].then(direction);
    next.parent = at;
    next.suffix = at == 0 ? 0 : all_[all_[at].suffix].children[move];
    const std::uint32_t child = next.suffix >= ends_badly ? ends_badly : add(next);
    all_[at].children[move] = child;
    for (; child == replaceable && !all_[at].leads_to_rejection; at = all_[at].parent) {
      all_[at].leads_to_rejection = true;
    }
  }

  // Its own slot, or that of a sequence which replaces it.
  std::uint32_t& slot_for(const Sequence& sequence) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = (sequence.cells ^ sequence.cells >> 29) * 0x9e3779b97f4a7c15 >> 32 & mask;
    while (slots_[slot] != untried && !all_[slots_[slot]].replaces(sequence))
      slot = (slot + 1) & mask;
    return slots_[slot];
  }

  std::uint32_t add(const Sequence& sequence) {
    std::uint32_t& slot = slot_for(sequence);
    if (slot != untried) return replaceable;
    slot = static_cast<std::uint32_t>(all_.size());
    all_.push_back(sequence);
    return slot;
  }

  void make_room(std::size_t sequences) {
    slots_.assign(std::bit_ceil(sequences + sequences / 2), untried);
    for (std::uint32_t at = 0; at < all_.size(); ++at) slot_for(all_[at]) = at;
  }

  std::vector<Sequence> all_;
  std::vector<std::uint32_t> slots_;  // a hash table, by effect
};

}  // namespace

// A state is the longest end of the path that could still become replaceable (Aho and Corasick).
MoveFilter::MoveFilter(const MoveOrder& order, int depth) {
  const Sequences sequences(order, depth);
  const std::vector<Sequence>& all = sequences.all();
  std::vector<State> state_of(all.size());
  State states = 0;
  for (std::size_t at = 0; at < all.size(); ++at) {
    state_of[at] = all[at].leads_to_rejection ? states++ : state_of[all[at].suffix];
  }
  for (const Sequence& sequence : all) {
    if (!sequence.leads_to_rejection) continue;
    std::array<State, 4> next{};
    if (!next_.empty()) next = next_[state_of[sequence.suffix]];
    for (std::size_t move = 0; move < next.size(); ++move) {
      const std::uint32_t child = sequence.children[move];
      if (child != untried) next[move] = child >= ends_badly ? rejected : state_of[child];
    }
    next_.push_back(next);
  }
}

}  // namespace tilebase::ida
