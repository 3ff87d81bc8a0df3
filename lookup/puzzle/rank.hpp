// The rank of a state: a number from 0 to states - 1 for each board that reaches a stored goal.
//
// A state is a layout and an order. The order is the sequence of the k tiles, read row by row
// without the blank. The layout is the rest: the blank's cell and the order's parity. The parity
// fixes the last Lehmer digit that could vary, so a layout has a plane of k!/2 states, and
//
//     rank = layout * k!/2 + Lehmer rank of the order / 2.
//
// Under single and multi rules the cell fixes the parity, and the layout is the cell. With diagonal
// moves it is 2 * cell + parity.
#pragma once

#include <array>
#include <cstdint>

#include "lookup/puzzle/symmetry.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase {

// Boards with more cells have no whole table, and so no rank.
inline constexpr int max_ranked_cells = 16;

constexpr std::uint64_t factorial(int count) {
  std::uint64_t product = 1;
  for (int factor = 2; factor <= count; ++factor) product *= factor;
  return product;
}

// std::popcount is a library call where the instruction cannot be assumed.
constexpr int count_bits(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

// The orders of that many tiles that have one parity.
constexpr std::uint64_t plane_size(int tiles) { return (factorial(tiles) + 1) / 2; }

// What a Lehmer digit adds to the index in a plane, by the number of tiles after it.
inline constexpr std::array<Rank, max_ranked_cells> digit_worth = [] {
  std::array<Rank, max_ranked_cells> worths{};
  for (int after = 0; after < max_ranked_cells; ++after) worths[after] = factorial(after) / 2;
  return worths;
}();

// The order at that index of a plane: tiles from 0, four bits each, the first lowest.
std::uint64_t unrank_order(Rank index, bool odd, int tiles);

// The order after the tile at one place has left it for another.
[[gnu::always_inline]] constexpr std::uint64_t rotated(std::uint64_t order, int from, int to) {
  const std::uint64_t stay = (std::uint64_t{1} << 4 * from) - 1;
  const std::uint64_t rest = (order & stay) | (order >> 4 & ~stay);
  const std::uint64_t later = rest >> 4 * to;
  return rest ^ (later ^ (later << 4 | (order >> 4 * from & 15))) << 4 * to;
}

// A board of at most max_ranked_cells, four bits a cell, for the hot loops.
struct PackedBoard {
  std::uint64_t cells = 0;
  int blank = 0;

  constexpr Tile operator[](int cell) const { return cells >> 4 * cell & 15; }

  // Moves the blank `length` times by `step` cells.
  constexpr PackedBoard slid(int step, int length = 1) const {
    PackedBoard next = *this;
    do {
      const std::uint64_t tile = next[next.blank + step];
      next.cells ^= tile << 4 * next.blank | tile << 4 * (next.blank + step);
      next.blank += step;
    } while (--length > 0);
    return next;
  }

  friend constexpr bool operator==(const PackedBoard&, const PackedBoard&) = default;
};

PackedBoard pack(const Board& board);
PackedBoard pack_stored(const Board& board, const Reduction& reduction);
Board unpack(PackedBoard packed, Shape shape);

class Ranking {
 public:
  // The puzzle must be ordinary. Throws InputError if it has more than max_ranked_cells.
  explicit Ranking(const Puzzle& puzzle);

  int tiles() const { return tiles_; }
  int layouts() const { return (tiles_ + 1) << parity_bits_; }
  Rank plane() const { return plane_; }
  Rank states() const { return layouts() * plane_; }

  int layout_of(int blank, bool odd) const {
    return blank << parity_bits_ | (static_cast<int>(odd) & parity_bits_);
  }
  int blank_of(int layout) const { return layout >> parity_bits_; }
  bool is_odd(int layout) const { return (odd_layouts_ >> layout & 1) != 0; }

  bool has_odd_order(PackedBoard board) const { return order_of(board).odd; }
  bool reaches_goal(PackedBoard board) const {
    const bool odd = has_odd_order(board);
    return is_odd(layout_of(board.blank, odd)) == odd;
  }

  // The board must reach the goal.
  Rank rank(PackedBoard board) const {
    const Order order = order_of(board);
    return layout_of(board.blank, order.odd) * plane_ + order.index;
  }

  PackedBoard unrank(Rank rank) const;

  // With those above, what ClassRanking also has, so that one piece of code can walk either.
  using State = PackedBoard;
  static State state_of(const Board& board, const Reduction& reduction) {
    return pack_stored(board, reduction);
  }
  Rank number(State state) const { return rank(state); }
  State numbered(Rank number) const { return unrank(number); }
  Board board_of(State state) const { return unpack(state, shape_); }
  bool is_goal(State state) const { return state.cells == goal_.cells; }
  std::vector<State> goal_states() const { return {goal_}; }

  // Unless moves are multi, each is one exchange of two cells.
  bool has_odd_distance(State state) const {
    return has_odd_order(state) != ((state.blank + goal_.blank) % 2 == 1);
  }

 private:
  struct Order {
    Rank index;
    bool odd;
  };

  // A Lehmer digit counts the smaller tiles that come later. Nibble t of `smaller` holds the number
  // of unseen tiles below t, so one subtraction keeps all the counts, with no popcount instruction.
  template <int Tiles>
  static Order order_of(PackedBoard board) {
    const std::uint64_t before_blank = (std::uint64_t{1} << 4 * board.blank) - 1;
    const std::uint64_t order = (board.cells & before_blank) | (board.cells >> 4 & ~before_blank);
    std::uint64_t smaller = 0xedcba98765432100;
    Rank index = 0;
    std::uint64_t sum = 0;
#pragma GCC unroll 16
    for (int place = 0; place < Tiles - 1; ++place) {
      const std::uint64_t tile = order >> 4 * place & 15;
      const std::uint64_t digit = smaller >> 4 * tile & 15;
      smaller -= above[tile];
      index += digit * digit_worth[Tiles - 1 - place];
      sum += digit;
    }
    return {index, sum % 2 == 1};
  }

  // With the count fixed, the digits are worked out side by side. The 8-puzzle is inline.
  [[gnu::always_inline]] Order order_of(PackedBoard board) const {
    if (tiles_ == 8) return order_of<8>(board);
    return order_of_other(board);
  }

  Order order_of_other(PackedBoard board) const;

  // A one in each nibble above the tile's.
  static constexpr std::array<std::uint64_t, max_ranked_cells> above = [] {
    std::array<std::uint64_t, max_ranked_cells> ones{};
    for (int tile = 0; tile < max_ranked_cells; ++tile) {
      ones[tile] = 0x1111111111111110U << 4 * tile;
    }
    return ones;
  }();

  Shape shape_;
  PackedBoard goal_;
  int tiles_;
  int parity_bits_;
  Rank plane_ = 0;
  std::uint32_t odd_layouts_ = 0;
};

}  // namespace tilebase
