// The rank of a pattern's state: where its k tiles are, and which zone of the other cells has the
// blank. The blank roams a zone at no cost, since the tiles that it moves there do not count.
//
// A placement is a set of k cells. Zones are numbered by placement, in the order of the sets as
// numbers, and then by their lowest cell. As for a whole puzzle,
//
//     rank = layout * k!/2 + Lehmer rank of the order / 2,  with  layout = 2 * zone + parity.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "lookup/puzzle/pattern.hpp"
#include "lookup/puzzle/rank.hpp"

namespace tilebase {

// A tile's move to a free cell, with what a search would otherwise work out again at every node.
struct PatternMove {
  PatternMove() = default;
  constexpr PatternMove(int tile, int free)
      : cells(only_cell(tile) | only_cell(free)),
        before_from(cells_before(tile)),
        before_to(cells_before(free) & ~only_cell(tile)),
        from(tile) {}

  CellSet cells = 0;
  CellSet before_from = 0;
  CellSet before_to = 0;
  int from = 0;
};

// A pattern's tiles, in one word: the cells that they take, and above them their order, four bits a
// tile. They are numbered from 0 as in the goal. The top two bits are the user's, and are kept.
struct PatternTiles {
  std::uint64_t bits = 0;

  static constexpr int order_at = max_pattern_cells;
  static constexpr std::uint64_t order_mask = (std::uint64_t{1} << 4 * max_pattern_tiles) - 1;

  static constexpr PatternTiles of(CellSet taken, std::uint64_t order) {
    return {taken | order << order_at};
  }

  constexpr CellSet taken() const { return bits & cells_before(max_pattern_cells); }
  constexpr std::uint64_t order() const { return bits >> order_at & order_mask; }

  // Left to itself, g++ makes this a call in the search's inner loop.
  [[gnu::always_inline]] PatternTiles moved(const PatternMove& move) const {
    const auto low = static_cast<CellSet>(bits);
    const Rotation& rotation =
        rotations[count_of(low & move.before_from)][count_of(low & move.before_to)];
    const std::uint64_t passed = bits & rotation.fields;
    const std::uint64_t turned = passed << rotation.up | passed >> rotation.down;
    return {bits ^ move.cells ^ passed ^ (turned & rotation.fields)};
  }

 private:
  // A tile that moves goes to another place in the order, and those that it passes shift by one.
  struct Rotation {
    std::uint64_t fields;
    int up;
    int down;
  };

  static constexpr auto rotations = [] {
    std::array<std::array<Rotation, 16>, max_pattern_tiles> all{};  // by old place and new
    for (int from = 0; from < max_pattern_tiles; ++from) {
      for (int to = 0; to < max_pattern_tiles; ++to) {
        const int far = 4 * (std::max(from, to) - std::min(from, to));
        all[from][to] = {((std::uint64_t{16} << far) - 1) << (order_at + 4 * std::min(from, to)),
                         from < to ? far : 4, from < to ? 4 : far};
      }
    }
    return all;
  }();
};

struct PatternState {
  PatternTiles tiles;
  int blank = 0;  // any cell of its zone
};

// `board` is a stored one. So is the state's `blank`.
PatternState pattern_state(const Board& board, const Puzzle& puzzle, CellSet pattern);

inline PatternState pattern_goal(const Puzzle& puzzle, CellSet pattern) {
  const std::uint64_t in_order = 0x876543210 & ((std::uint64_t{1} << 4 * count_of(pattern)) - 1);
  return {PatternTiles::of(pattern, in_order), puzzle.goal_blank};
}

// Of any sequence of moves from one placement to the other: each takes a tile to the other colour
// of a chessboard.
unsigned distance_parity(Shape shape, CellSet from, CellSet to);

// Serves every pattern of one size on one shape.
class PatternRanking {
 public:
  struct Zone {
    CellSet taken;  // by the pattern
    CellSet room;   // for the blank
  };

  // Takes milliseconds: it visits every placement.
  PatternRanking(Shape shape, int tiles);

  Shape shape() const { return shape_; }
  int tiles() const { return tiles_; }
  std::span<const Zone> zones() const { return zones_; }
  Rank states() const { return zones_.size() * 2 * plane_; }

  std::uint32_t zone_of(CellSet taken, int blank) const {
    return zone_at(placement_of(taken), blank);
  }

  Rank rank(PatternState state) const { return rank(state, placement_of(state.tiles.taken())); }

  // The same in two steps, since the placements of a large board are too many for the cache.
  std::uint32_t placement_of(CellSet taken) const {
    return low_rank_[taken & cells_before(low_cells)] + high_rank_[taken >> low_cells];
  }
  void prefetch(std::uint32_t placement) const { __builtin_prefetch(&placements_[placement]); }
  Rank rank(PatternState state, std::uint32_t placement) const {
    const std::uint64_t order = state.tiles.order();
    const std::uint32_t sum = head_sum_[order & head_mask_] + tail_sum_[order >> head_bits_];
    return (zone_at(placement, state.blank) * 2 + (sum & 1)) * plane_ + (sum >> 2);
  }

  PatternState unrank(Rank rank) const;

  // Calls visit(from, to) for each tile that can slide into the zone.
  template <class Visit>
  void for_moves(Zone zone, const Visit& visit) const {
    for (CellSet tiles = zone.taken & around(zone.room); tiles != 0; tiles &= tiles - 1) {
      const int from = std::countr_zero(tiles);
      for (CellSet to = around(only_cell(from)) & zone.room; to != 0; to &= to - 1) {
        visit(from, std::countr_zero(to));
      }
    }
  }

  template <class Visit>
  void for_neighbours(PatternState state, const Visit& visit) const {
    for_moves(zones_[zone_of(state.tiles.taken(), state.blank)], [&](int from, int to) {
      visit(PatternState{state.tiles.moved({from, to}), from});
    });
  }

 private:
  // Four bits for each cell: which of the placement's zones it is in. Then its first zone's number.
  using Placement = std::array<std::uint32_t, 4>;

  static constexpr int low_cells = 13;

  std::uint32_t zone_at(std::uint32_t number, int blank) const {
    const Placement& placement = placements_[number];
    return (placement[3] >> 4) + (placement[blank >> 3] >> 4 * (blank & 7) & 15);
  }

  // May have bits past the last cell.
  CellSet around(CellSet cells) const {
    return (cells & ~first_col_) >> 1 | (cells << 1 & ~first_col_) | cells >> shape_.cols |
           cells << shape_.cols;
  }

  void add_placement(CellSet taken);
  void sum_digits(std::uint64_t fields, int filled, bool of_head);

  Shape shape_;
  int tiles_;
  Rank plane_;
  CellSet first_col_ = 0;
  std::vector<Zone> zones_;
  std::vector<Placement> placements_;
  // A placement's number is a sum over its cells, and an order's is one over its Lehmer digits.
  // Each sum is kept in two halves, so that a rank takes five loads and no loop.
  std::vector<std::uint32_t> low_rank_;
  std::vector<std::uint32_t> high_rank_;
  int head_bits_;
  std::uint64_t head_mask_;
  std::vector<std::uint32_t> head_sum_;  // 4 * the digits' worth + the parity of their sum
  std::vector<std::uint32_t> tail_sum_;
};

}  // namespace tilebase
