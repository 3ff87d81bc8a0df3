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

// The most bytes in a board's text.
inline constexpr std::size_t max_board_bytes = 1 << 20;

// What some text was taken to be. Making one throws nothing, so it is cheap to try.
class Reading {
 public:
  Reading(std::span<const Row> rows, const BoardStyle& style);

  // The text may have several lines, a label and a size.
  Reading(std::string_view text, const BoardStyle& style);

  bool is_board() const { return board_.has_value(); }

  // A board, or one that lacks only its shape.
  bool is_whole() const { return is_board() || fault_.code == Code::ambiguous; }

  // Whole, or a slip away from that.
  bool is_near() const { return is_whole() || near_; }

  std::size_t cells() const { return board_ ? board_->tiles().size() : tiles_.size(); }

  // Throws InputError, naming the fault, unless it is one.
  Board board() &&;

 private:
  void read(std::span<const Row> rows, const BoardStyle& style);

  std::optional<Board> board_;
  Shape shape_;
  std::vector<Tile> tiles_;
  bool near_ = false;
  Message fault_{};  // with no cause, the tiles are not those of the shape
};

// A goal's name or a board. Throws InputError if it is neither.
Goal parse_goal(std::string_view text, const BoardStyle& style = {});

// "standard", "blank-first", "spiral", or another name in common use for one of them.
std::optional<NamedGoal> parse_goal_name(std::string_view text);

// "3x4", "3 4", or "3" for a square. The sides are not yet known to be possible.
std::optional<Shape> size_in(std::span<const Row> rows);

// For a record or a board of more than so many bytes.
Message too_long(std::size_t limit);
Message nested_too_deep();

}  // namespace tilebase
