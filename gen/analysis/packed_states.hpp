// What Numbering is made of: a puzzle's states by rank, packed for the loops that visit them all.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <vector>

#include "lookup/puzzle/rank.hpp"
#include "tilebase/gen/census.hpp"

namespace tilebase {

class PackedStates {
 public:
  PackedStates(const Board& goal, Rules rules);

  // As boards of the user's own goal, or as the table has them. Only the latter can be ranked, or
  // slid by a move's cell_step.
  static PackedStates own(const Numbering& of) { return {of.goal(), of.rules()}; }
  static PackedStates stored(const Numbering& of) {
    return {puzzle_for(of.goal(), of.rules()).goal(), of.rules()};
  }

  const Reduction& reduction() const { return reduction_; }
  const Ranking& ranking() const { return ranking_; }
  PackedBoard board(Rank rank) const { return from_stored(ranking_.unrank(rank)); }
  std::span<const StoredMove> moves(int blank) const { return moves_[blank]; }

  Rank rank_after(PackedBoard board, StoredMove move) const {
    return ranking_.rank(board.slid(move.cell_step, move.move.length));
  }

  // Calls visit(offset, board) for the `count` ranks from `first`, which must be whole runs of a
  // table. It unranks one board in sixty, and rearranges the last five tiles for the rest.
  template <class Visit>
  void for_each(Rank first, std::size_t count, const Visit& visit) const {
    assert(first % block_states == 0 && first + count <= ranking_.states());
    for (std::size_t offset = 0; offset < count;) {
      const Group group = group_at(first + offset);
      for (const Order& order : orders_[group.odd]) {
        PackedBoard board = group.head;
        for (int place = 0; place < max_tail; ++place) {
          board.cells |= group.tiles[order[place]] << group.shifts[place];
        }
        visit(offset++, board);
      }
    }
  }

 private:
  static constexpr int max_tail = 5;
  using Order = std::array<std::uint8_t, max_tail>;

  // The states that differ only in their tail. A shorter tail is padded with zeros.
  struct Group {
    PackedBoard head;
    std::array<std::uint64_t, max_tail> tiles{};  // in the stored order
    std::array<int, max_tail> shifts{};
    bool odd = false;
  };

  int tail() const { return std::min(max_tail, ranking_.tiles()); }
  PackedBoard from_stored(PackedBoard board) const;
  Group group_at(Rank first) const;

  Reduction reduction_;
  Ranking ranking_;
  std::array<int, max_ranked_cells> own_cell_{};
  std::array<std::uint64_t, max_ranked_cells> own_tile_{};
  std::vector<std::vector<StoredMove>> moves_;
  std::array<std::vector<Order>, 2> orders_;  // of the tail, by parity
};

}  // namespace tilebase
