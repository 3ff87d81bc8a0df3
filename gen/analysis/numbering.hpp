// The states of a puzzle in the order of their ranks, as boards of the user's own goal.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "lookup/puzzle/rank.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {

class Numbering {
 public:
  struct Step {
    Move move;
    int cell_step = 0;
    unsigned parent_bit = 0;  // in a table's parent sets
  };

  // Throws InputError past max_ranked_cells.
  Numbering(const Board& goal, Rules rules);

  const Board& goal() const { return goal_; }
  Shape shape() const { return goal_.shape(); }
  Rules rules() const { return reduction_.puzzle().rules; }
  const Reduction& reduction() const { return reduction_; }
  const Ranking& ranking() const { return ranking_; }
  Rank states() const { return ranking_.states(); }

  // The same states as the table has them. Its boards can go straight to Ranking.
  Numbering stored() const { return {reduction_.puzzle().goal(), rules()}; }

  PackedBoard packed(Rank rank) const;
  Board board(Rank rank) const { return unpack(packed(rank), shape()); }
  int blank_of(Rank rank) const {
    return own_cell_[ranking_.blank_of(static_cast<int>(rank / ranking_.plane()))];
  }

  // In the order of legal_moves.
  std::span<const Step> steps(int blank) const { return steps_[blank]; }

  // Calls visit(offset, board) for the `count` ranks from `first`, which must be whole runs of a
  // table. It unranks one board in sixty, and rearranges the last five tiles for the rest.
  template <class Visit>
  void for_each(Rank first, std::size_t count, const Visit& visit) const {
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

  Board goal_;
  Reduction reduction_;
  Ranking ranking_;
  std::array<int, max_ranked_cells> own_cell_{};
  std::array<std::uint64_t, max_ranked_cells> own_tile_{};
  std::vector<std::vector<Step>> steps_;
  std::array<std::vector<Order>, 2> orders_;  // of the tail, by parity
};

}  // namespace tilebase
