// Boards of any size, and their goals. A Board is always valid.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "tilebase/lookup/error.hpp"
#include "tilebase/lookup/move.hpp"

namespace tilebase {

using Tile = std::uint16_t;
inline constexpr Tile blank_tile = 0;
inline constexpr Tile any_tile = 0xfffe;  // written ?: a tile that the goal does not name

// "7", or "?" for any_tile.
inline std::string name_of_tile(Tile tile) { return tile == any_tile ? "?" : std::to_string(tile); }

// Throws InputError unless both sides are within min_side and max_side.
void require_valid(Shape shape);

// A goal is a set of boards: all those that look like it. So it may have tiles that are alike, and
// so may its starts. An ordinary board has each tile once.
class Board {
 public:
  // `tiles` are row by row, with 0 for the blank. Throws InputError, naming the fault, unless they
  // are each of 0 to cells - 1 once.
  Board(Shape shape, std::vector<Tile> tiles);

  // The tiles 1, 2, 3... row by row, around a blank in that cell.
  static Board in_order(Shape shape, int blank);

  // Here a number may repeat, and any_tile stand for some. With no 0, it is a goal whose blank is
  // free to end in any cell of any_tile. Where that leaves no choice, the board is an ordinary one.
  static Board with_alike(Shape shape, std::vector<Tile> tiles);

  Shape shape() const { return shape_; }
  int blank() const { return blank_; }
  std::span<const Tile> tiles() const { return tiles_; }
  Tile operator[](int cell) const { return tiles_[cell]; }

  bool is_ordinary() const { return !has_alike_tiles_ && !blank_is_free_; }
  bool has_alike_tiles() const { return has_alike_tiles_; }

  // A free blank stands in the last of its cells, and is written as any_tile.
  bool blank_is_free() const { return blank_is_free_; }
  Tile written(int cell) const {
    return blank_is_free_ && cell == blank_ ? any_tile : tiles_[cell];
  }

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
  Board() = default;

  void require_possible(Move move) const;

  Shape shape_;
  int blank_ = 0;
  bool has_alike_tiles_ = false;
  bool blank_is_free_ = false;
  std::vector<Tile> tiles_;
};

// Throws InputError unless the two have one shape.
void require_same_shape(const Board& start, const Board& goal);

// The same, and unless the start has a blank and the goal's tiles; the error says which it lacks.
// Where the goal has any_tile, the start has that, or numbers of its own that do not repeat.
void require_same_tiles(const Board& start, const Board& goal);

// Whether the board, which must have the goal's tiles, is one of those that the goal stands for.
bool is_solved(const Board& board, const Board& goal);

// The start with any_tile for each that the goal does not name, so that boards which are one state
// compare equal. Throws as require_same_tiles does.
Board as_seen_by(const Board& goal, const Board& start);

// The states that are solved: one for each cell where the blank may end.
std::vector<Board> solved_boards(const Board& goal);

// The board that the path leaves. Throws InputError, naming the first move that is not legal.
Board after_path(Board start, std::span<const Move> path, Rules rules);

enum class NamedGoal : std::uint8_t {
  standard,     // 1 2 3 ... blank
  blank_first,  // blank 1 2 3 ...
  spiral,       // clockwise from the top left, with the blank last
  row,          // the first row of standard, with the other tiles and the blank anywhere
  column,       // its first column
  fringe,       // both
};

// Those that are ordinary boards.
inline constexpr std::array named_goals{NamedGoal::standard, NamedGoal::blank_first,
                                        NamedGoal::spiral};
inline constexpr std::array<std::string_view, 6> goal_names{"standard", "blank-first", "spiral",
                                                            "row",      "column",      "fringe"};
constexpr std::string_view name_of(NamedGoal goal) { return goal_names[static_cast<int>(goal)]; }

// It can be chosen before the shape is known.
using Goal = std::variant<NamedGoal, Board>;

// The named goal on that shape. A goal that is a board comes back as it is, whatever its shape.
Board goal_board(const Goal& goal, Shape shape);

std::optional<NamedGoal> recognise_goal(const Board& board);

// The pairs of tiles that are out of order, read row by row without the blank. Throws InputError
// unless the board is ordinary.
std::int64_t count_inversions(const Board& board);

// By parity alone, at any size. Throws as require_same_tiles does.
bool can_reach(const Board& start, const Board& goal, Rules rules);

}  // namespace tilebase
