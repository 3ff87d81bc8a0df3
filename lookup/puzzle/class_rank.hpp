// The rank of a state under any goal. A class is a set of tiles that are alike. The largest class
// of two or more is not in the order: with the blank, its tiles fill the open cells. Which cells
// are open, and which of those has the blank, is the state's placement. With b tiles in that class
// and k in the order,
//
//     placement = the number of the set of open cells * (b + 1) + the blank's place among them
//     layout    = 2 * placement + the order's parity, or just the placement where that fixes it
//     rank      = layout * k!/2 + Lehmer rank of the order / 2.
//
// The order tells apart the tiles of a smaller class, so a state has a rank for each of their
// arrangements. For an ordinary goal this is the rank of rank.hpp, which is much the faster.
//
// With walls, the order and the largest class are of the main room alone (frames.hpp), and
//
//     placement = the number of the order's cells among the room's * frames + the frame's number.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "lookup/puzzle/frames.hpp"
#include "lookup/puzzle/rank.hpp"

namespace tilebase {

inline constexpr int max_class_cells = 64;
inline constexpr int max_ordered_tiles = max_ranked_cells - 1;

// A puzzle's size, however great. The figures are doubles because they may pass 2^64.
struct Extent {
  explicit Extent(const Puzzle& puzzle);

  // Whether a ClassRanking can number it.
  bool is_ranked() const;

  int cells;
  Tile largest_class = blank_tile;  // if there is none
  int ordered;                      // tiles
  int parities;                     // the layouts of a placement
  double copies = 1;                // the ranks of a state
  double states = 1;
  double layouts = 1;
  double entries = 1;  // states * copies
  double frames = 0;   // none without walls
};

// A stored board, with the tiles outside the largest class told apart.
struct ClassState {
  std::uint64_t taken = 0;  // the cells of the order's tiles
  std::uint64_t order = 0;  // tiles from 0, four bits each, the first lowest
  int blank = 0;
  const Frame* frame = nullptr;  // if there are walls

  // The order's tiles that come before that cell.
  constexpr int place_of(int cell) const {
    return count_bits(taken & ((std::uint64_t{1} << cell) - 1));
  }

  // The blank's place among the open cells.
  constexpr int open_place() const { return blank - place_of(blank); }

  // Moves the blank `length` times by `step` cells.
  constexpr ClassState slid(int step, int length = 1) const {
    ClassState next = *this;
    for (; length > 0; --length, next.blank += step) {
      const int from = next.blank + step;
      if (frame != nullptr) next.frame = next.frame->after(from);
      if ((next.taken >> from & 1) == 0) continue;
      const int leaves = next.place_of(from);
      next.taken ^= std::uint64_t{1} << from | std::uint64_t{1} << next.blank;
      next.order = rotated(next.order, leaves, next.place_of(next.blank));
    }
    return next;
  }

  friend constexpr bool operator==(const ClassState&, const ClassState&) = default;
};

class ClassRanking {
 public:
  using State = ClassState;

  // Throws InputError unless the puzzle's Extent is ranked.
  explicit ClassRanking(const Puzzle& puzzle);

  int tiles() const { return extent_.ordered; }
  int parities() const { return extent_.parities; }
  Rank plane() const { return plane_; }
  Rank copies() const { return static_cast<Rank>(extent_.copies); }
  Rank entries() const { return static_cast<Rank>(extent_.entries); }
  Rank states() const { return entries() / copies(); }

  // The board must have the tiles of the reduction's goal. Those that are alike go in reading
  // order. With walls, it must reach that goal.
  State state_of(const Board& board, const Reduction& reduction) const;
  Board board_of(State state) const;

  bool reaches_goal(State state) const;
  bool is_goal(State state) const;

  // Every arrangement of the order's tiles that is solved.
  std::vector<State> goal_states() const;

  // Under single rules, with the blank placed.
  bool has_odd_distance(State state) const;

  // The order plays no part in these. The last is for a placement that fixes the parity.

  State placed(std::uint64_t placement) const;
  std::uint64_t placement_of(State state) const;
  bool is_odd_placement(State state) const;

  // The first two again, and quicker, for a caller who knows `near`: the placement before, or any
  // one and its number.
  State placed_after(State near, std::uint64_t placement) const {
    if (frames_ || placement % open_ == 0) return placed(placement);
    return {near.taken, 0, near.blank + 1 + std::countr_one(near.taken >> (near.blank + 1))};
  }
  std::uint64_t placement_of(State state, State near, std::uint64_t placement) const {
    if (frames_ || state.taken != near.taken) return placement_of(state);
    return placement + state.open_place() - near.open_place();
  }

  // The state must reach the goal.
  Rank rank(State state) const;
  State unrank(Rank rank) const;

  // A number below states() that all the copies of a state share. With one copy it is the rank.
  Rank number(State state) const;
  State numbered(Rank number) const;

 private:
  Tile class_at(State state, int place) const { return class_of_[state.order >> 4 * place & 15]; }

  // The set of tiles() cells that has this number, among so many.
  std::uint64_t numbered_set(std::uint64_t number, int cells) const;

  Puzzle puzzle_;
  Extent extent_;
  std::shared_ptr<const Frames> frames_;  // null without walls
  int open_;                              // cells
  Rank plane_ = 1;
  std::vector<Tile> goal_;      // by cell, as written
  std::vector<Tile> class_of_;  // by the order's tile, ascending
  int goal_parity_ = 0;
  std::vector<std::array<std::uint64_t, max_class_cells + 1>> choose_;  // binomial coefficients
};

// Calls use(ranking) with the faster ranking that can number the puzzle.
template <class Use>
auto with_ranking(const Puzzle& puzzle, const Use& use) {
  return puzzle.is_ordinary() ? use(Ranking(puzzle)) : use(ClassRanking(puzzle));
}

}  // namespace tilebase
