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

// Written =: a cell that nothing enters. A locked tile is a wall with a number.
inline constexpr Tile wall_tile = 0x8000;
constexpr Tile locked(Tile number) { return wall_tile | number; }
constexpr bool is_wall(Tile tile) { return tile >> 14 == wall_tile >> 14; }

// A locked tile's number, 0 for wall_tile, and any other tile as it is.
constexpr Tile number_of(Tile tile) { return is_wall(tile) ? tile ^ wall_tile : tile; }

// "7", locked or not; "?" for any_tile, and "=" for wall_tile.
std::string name_of_tile(Tile tile);

// The same, but "=7" if it is locked: a goal's text carries the locks for its starts.
std::string name_in_goal(Tile tile);

// Throws InputError unless both sides are within min_side and max_side.
void require_valid(Shape shape);

// A goal is a set of boards: all those that look like it. So it may have tiles that are alike, and
// so may its starts. An ordinary board has each tile once, and no walls.
class Board {
 public:
  // `tiles` are row by row, with 0 for the blank. Throws InputError, naming the fault, unless they
  // are each of 0 to cells - 1 once. Where there are walls, any of the numbers may be left out.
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

  bool is_ordinary() const { return !has_alike_tiles_ && !blank_is_free_ && !has_walls_; }
  bool has_walls() const { return has_walls_; }  // or locked tiles
  bool has_alike_tiles() const { return has_alike_tiles_; }

  // A free blank stands in the last of its cells, and is written as any_tile.
  bool blank_is_free() const { return blank_is_free_; }
  Tile written(int cell) const {
    return blank_is_free_ && cell == blank_ ? any_tile : tiles_[cell];
  }

  bool allows(Move move, Rules rules) const { return allows_from(blank_, move, rules); }

  // If the blank were in that cell. A slide stops at a wall, but a diagonal move may pass between
  // two.
  bool allows_from(int blank, Move move, Rules rules) const {
    if (!is_legal(shape_, blank, move, rules)) return false;
    for (int slid = 1; has_walls_ && slid <= move.length; ++slid) {
      if (is_wall(tiles_[blank + slid * cell_step(shape_, move.direction)])) return false;
    }
    return true;
  }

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
  bool has_walls_ = false;
  std::vector<Tile> tiles_;
};

// The moves of a blank in that cell: by direction in `order`, and shorter slides first. Only the
// board's walls matter, and a wall has no moves.
std::vector<Move> legal_moves(const Board& board, int blank, Rules rules,
                              const MoveOrder& order = default_order);

// The board with those tiles locked where they stand. One that it does not name is locked in its
// cell of the standard goal, if any_tile is there. Throws InputError if it has no such tile.
Board with_locked(const Board& board, std::span<const Tile> numbers);

// Their numbers, ascending.
std::vector<Tile> locked_in(const Board& board);

// Throws InputError unless the two have one shape.
void require_same_shape(const Board& start, const Board& goal);

// The same, and unless the start has a blank and the goal's walls and tiles; the error says which.
// Where the goal has any_tile, the start has that, or numbers of its own that do not repeat.
void require_same_tiles(const Board& start, const Board& goal);

// Whether the board, which must have the goal's tiles, is one of those that the goal stands for.
bool is_solved(const Board& board, const Board& goal);

// The start with any_tile for each that the goal does not name, so that boards which are one state
// compare equal. Throws as require_same_tiles does.
Board as_seen_by(const Board& goal, const Board& start);

// The states that are solved: one for each cell where the blank may end.
std::vector<Board> solved_boards(const Board& goal);
Board solved_with_blank_in(const Board& goal, int cell);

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

// The same for a start, whose locks it takes. A named goal also keeps the start's walls, and has
// the start's own tiles in rising order along its route.
Board goal_for(const Goal& goal, const Board& start);

// Nothing for a board with walls, which a name alone would lose.
std::optional<NamedGoal> recognise_goal(const Board& board);

// The pairs of tiles that are out of order, read row by row without the blank. Throws InputError
// unless the board is ordinary.
std::int64_t count_inversions(const Board& board);

// Exact, and with no search, at any size. Throws as require_same_tiles does.
bool can_reach(const Board& start, const Board& goal, Rules rules);

}  // namespace tilebase
