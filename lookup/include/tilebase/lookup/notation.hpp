// Boards, goals and moves as people write them, in and out. docs/boards.md has the forms. Each
// function that reads throws InputError, naming the fault.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/lookup/board.hpp"

namespace tilebase {

// What the text of a board does not say itself.
struct BoardStyle {
  std::optional<Shape> shape{};        // that the board must have; a side of 0 may be any
  std::optional<Shape> usual_shape{};  // that a flat list takes, if it has as many cells
  std::string blank{};                 // from parse_blank
  bool column_major = false;           // of flat lists
  std::vector<Tile> alike{};           // the tiles that may repeat, with any_tile if ? may stand
  bool is_goal = false;                // then any may, and the blank may be left out
  std::vector<Tile> locked{};          // from parse_locks: the tiles that may not move
};

// A board, or one of the classic examples: a1, a2 and b.
Board parse_board(std::string_view text, std::optional<Shape> shape = {});

// One line that reads back as the same board: "283104765", "123/450", "1 2 3 4/5 6 7 8/9 10 11 0".
std::string to_string(const Board& board);

// The same for a goal, which also shows its locked tiles: "=1 =2 =3/4 5 6/7 8 0".
std::string goal_to_string(const Board& goal);

// "1,2,3" or "1-5,6,11". Ascending.
std::vector<Tile> parse_locks(std::string_view text);

// "3x4"
Shape parse_shape(std::string_view text);

// A user's own symbol for the blank.
std::string parse_blank(std::string_view symbol);

// A goal's name or its board, before any start is known. A flat list has no shape of its own, so a
// flat start takes the goal's, and a flat goal the start's.
class WrittenGoal {
 public:
  explicit WrittenGoal(std::string text = "standard", BoardStyle style = {});

  const std::string& text() const { return text_; }
  std::optional<NamedGoal> name() const;  // nothing if it is a board

  // How to read its starts, which get its locks.
  const BoardStyle& style() const { return style_; }
  Board parse_start(std::string_view text) const;

  // Both throw InputError if it has another shape. A named goal takes the walls of a start.
  Board on(Shape shape) const;
  Board for_start(const Board& start) const;

 private:
  std::string text_;
  BoardStyle style_;
};

// What a move is named for.
enum class Convention : std::uint8_t {
  blank,    // the way the blank goes
  tile,     // the way the tile goes
  numbers,  // the tile that moves; in a line of tiles, the farthest
  boards,   // the board that it leaves
};

// How a direction is spelled.
enum class Style : std::uint8_t { letters, lower, words, arrows, chinese, runs };

inline constexpr std::array<std::string_view, 4> convention_names{"blank", "tile", "numbers",
                                                                  "boards"};
inline constexpr std::array<std::string_view, 6> style_names{"letters", "lower",   "words",
                                                             "arrows",  "chinese", "runs"};

struct Notation {
  Convention convention = Convention::blank;
  Style style = Style::letters;
};

std::string_view spelling(Direction direction, Style style);

// "the way the blank goes"
std::string_view meaning_of(Convention convention);

// The notation for a move beside a drawn board, where another board would be of no use.
Notation for_captions(const Board& start, Notation notation);

// The moves must be legal from `start`. Throws InputError for numbers, if it has tiles alike.
void append_path(const Board& start, std::span<const Move> path, Rules rules, Notation notation,
                 std::string& out);

// Throws InputError unless they are.
std::string to_string(const Board& start, std::span<const Move> path, Rules rules = Rules::single,
                      Notation notation = {});

// Moves in any notation. Directions are the tile's under Convention::tile, and otherwise the
// blank's; numbers and boards are told by their look. The error names a move that is not legal.
Path parse_path(std::string_view text, const Board& start, Rules rules = Rules::single,
                Convention convention = Convention::blank, const BoardStyle& style = {});

struct RewriteOptions {
  Rules rules = Rules::single;
  // Of the result, and as for parse_path. With neither, numbers stay numbers and boards boards.
  std::optional<Convention> convention{};
  std::optional<Style> style{};
  // Needed to change the convention, and for numbers under multi rules. Without it, a list of
  // boards begins with its start, and so does the result.
  std::optional<Board> start{};
  BoardStyle board_style{};
};

struct WrittenPath {
  std::string text;
  Convention convention;
  std::size_t length;
};

// `inverted` and `simplified`, from text to text.
WrittenPath invert_moves(std::string_view text, const RewriteOptions& options = {});
WrittenPath simplify_moves(std::string_view text, const RewriteOptions& options = {});

// A picture, with no ids or style sheet to clash with a page's.
std::string to_svg(const Board& board);

// The boards along a path: as many as a slide holds, evenly spaced, or else every one. Throws
// InputError unless the moves are legal, or if that would be over a million cells.
std::string to_svg(const Board& start, std::span<const Move> path, Rules rules = Rules::single,
                   Notation notation = {}, bool every_board = false);

// "L", "UL", "R2": the way the blank goes.
std::string name_of(Move move);

// "LURD", or all eight directions with spaces between. Diagonals that are left out keep their
// order.
MoveOrder parse_order(std::string_view text);

// The value's place among `names`, in any case. Throws InputError, naming `what` it is for and the
// choices.
std::size_t index_of_choice(std::string_view what, std::string_view value,
                            std::span<const std::string_view> names);

template <class Enum>
Enum choice_of(std::string_view what, std::string_view value,
               std::span<const std::string_view> names) {
  return static_cast<Enum>(index_of_choice(what, value, names));
}

// A start, its goal and the rules, from text as someone pasted it.
struct ParsedQuestion {
  Board start;
  Board goal;
  Rules rules;
};

// The text is one board, which may bring its own goal, shape and rules, under labels such as
// "Goal:" or as JSON. Those come before the ones given. Throws InputError, naming the fault.
ParsedQuestion parse_question(std::string_view text, const WrittenGoal& goal, Rules rules);

// The next three say why a board cannot reach a goal.

// "5 inversions + the blank in row 2 (odd)". Throws InputError unless the board is ordinary.
std::string parity_in_words(const Board& board);

// Those of named_goals that the start can reach without diagonal moves; none if it has walls.
std::vector<NamedGoal> goals_reached_by(const Board& start);

// One line for a start that cannot reach the goal: both of those, or how the walls stop it.
std::string why_unsolvable(const Board& start, const Board& goal, Rules rules = Rules::single);

}  // namespace tilebase
