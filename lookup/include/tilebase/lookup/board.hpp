// Boards of any size, and their goals. A Board is always valid.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "tilebase/lookup/error.hpp"
#include "tilebase/lookup/move.hpp"

namespace tilebase {

using Tile = std::uint16_t;
inline constexpr Tile blank_tile = 0;

// Throws InputError unless both sides are within min_side and max_side.
void require_valid(Shape shape);

class Board {
 public:
  // `tiles` are row by row, with 0 for the blank. Throws InputError, naming the fault, unless they
  // are each of 0 to cells - 1 once.
  Board(Shape shape, std::vector<Tile> tiles);

  // The tiles 1, 2, 3... row by row, around a blank in that cell.
  static Board in_order(Shape shape, int blank);

  Shape shape() const { return shape_; }
  int blank() const { return blank_; }
  std::span<const Tile> tiles() const { return tiles_; }
  Tile operator[](int cell) const { return tiles_[cell]; }

  bool allows(Move move, Rules rules) const { return is_legal(shape_, blank_, move, rules); }

  // In a line of tiles, the farthest. This and the next two throw InputError for a move that no
  // rules allow here.
  Tile tile_moved_by(Move move) const {
    require_possible(move);
    return tiles_[blank_ + cell_step(shape_, move.direction) * move.length];
  }

  void apply(Move move) {
    require_possible(move);
    apply_unchecked(move);
  }

  Board after(Move move) const {
    Board next = *this;
    next.apply(move);
    return next;
  }

  // For inner loops, whose moves come from legal_moves.
  void apply_unchecked(Move move) {
    const int step = cell_step(shape_, move.direction);
    for (int slid = 0; slid < move.length; ++slid, blank_ += step) {
      std::swap(tiles_[blank_], tiles_[blank_ + step]);
    }
  }

  friend bool operator==(const Board&, const Board&) = default;

 private:
  void require_possible(Move move) const;

  Shape shape_;
  int blank_ = 0;
  std::vector<Tile> tiles_;
};

// Throws InputError unless the two have one shape.
void require_same_shape(const Board& start, const Board& goal);

// The board that the path leaves. Throws InputError, naming the first move that is not legal.
Board after_path(Board start, std::span<const Move> path, Rules rules);

enum class NamedGoal : std::uint8_t {
  standard,     // 1 2 3 ... blank
  blank_first,  // blank 1 2 3 ...
  spiral,       // clockwise from the top left, with the blank last
};

inline constexpr std::array named_goals{NamedGoal::standard, NamedGoal::blank_first,
                                        NamedGoal::spiral};
inline constexpr std::array<std::string_view, 3> goal_names{"standard", "blank-first", "spiral"};
constexpr std::string_view name_of(NamedGoal goal) { return goal_names[static_cast<int>(goal)]; }

// It can be chosen before the shape is known.
using Goal = std::variant<NamedGoal, Board>;

// The named goal on that shape. A goal that is a board comes back as it is, whatever its shape.
Board goal_board(const Goal& goal, Shape shape);

std::optional<NamedGoal> recognise_goal(const Board& board);

// The pairs of tiles that are out of order, read row by row without the blank.
std::int64_t count_inversions(const Board& board);

// By parity alone, at any size. Throws InputError unless the boards have one shape.
bool can_reach(const Board& start, const Board& goal, Rules rules);

}  // namespace tilebase
