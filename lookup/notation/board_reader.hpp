// One board, goal or shape from its text, in any of the forms in docs/boards.md.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lookup/notation/tokenizer.hpp"
#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/error.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {

// What some text was taken to be. Making one throws nothing, so it is cheap to try.
class Reading {
 public:
  // If the label is a size, as in "4x4:", the board must agree with it.
  Reading(std::span<const Row> rows, const BoardStyle& style, std::string_view label = "");

  // The text may have several lines, a label and a size.
  Reading(std::string_view text, const BoardStyle& style);

  bool is_board() const { return board_.has_value(); }

  // A board, or one that lacks only its shape.
  bool is_whole() const { return is_board() || fault_.code == Code::ambiguous; }

  // Whole, or a slip away from that.
  bool is_near() const { return is_whole() || near_; }

  std::span<const Tile> tiles() const { return board_ ? board_->tiles() : tiles_; }
  std::size_t cells() const { return tiles().size(); }

  Shape shape() const { return shape_; }

  // Throws InputError, naming the fault, unless it is one.
  Board board() &&;

 private:
  void read(std::span<const Row> rows, const BoardStyle& style);

  std::optional<Board> board_;
  Shape shape_;
  std::vector<Tile> tiles_;
  bool near_ = false;
  bool may_be_alike_ = false;
  Message fault_{};  // with no cause, the tiles are not those of the shape
};

// A goal's name or a board. Throws InputError if it is neither.
Goal parse_goal(std::string_view text, BoardStyle style = {});

// BoardStyle::alike, for the starts of this goal.
std::vector<Tile> alike_in(const Goal& goal);

// One of goal_names, or another name in common use for it.
std::optional<NamedGoal> parse_goal_name(std::string_view text);

// Whether it names one of the example boards.
bool is_example(std::string_view text);

// "3x4", "3 4", or "3" for a square. The sides are not yet known to be possible.
std::optional<Shape> size_in(std::span<const Row> rows);

// Only "3x4", with possible sides.
std::optional<Shape> size_named(std::string_view text);

// Some write the rows first, and some the width.
inline bool is_either_way(Shape size, Shape shape) {
  return size == shape || size == Shape{shape.cols, shape.rows};
}

// The commonest forms, "283104765" and "2 8 3 1 0 4 7 6 5", at little cost; nothing for others.
std::optional<Board> board_of_digits(std::string_view text, const BoardStyle& style);

}  // namespace tilebase
