// One board or shape from its text: the rule `board` of the grammar in docs/boards.md.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "lookup/notation/tokenizer.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {

// A field's value, or some pieces of a file.
using BoardText = std::variant<std::string, std::vector<Piece>>;

// What some text was taken to be. Making one throws nothing, so it is cheap to try.
class Reading {
 public:
  Reading(std::span<const Piece> pieces, const BoardStyle& style) { read(pieces, style); }
  Reading(const Piece& piece, const BoardStyle& style) { read({&piece, 1}, style); }

  // The text may have several lines, a label and a size.
  Reading(std::string_view text, const BoardStyle& style);

  static Reading of(const BoardText& text, const BoardStyle& style) {
    return std::visit([&](const auto& held) { return Reading(held, style); }, text);
  }

  bool is_board() const { return board_.has_value(); }

  // A board, or one that lacks only its shape.
  bool is_whole() const { return is_board() || fault_.code == Code::ambiguous; }

  // Whole, or a slip away from that.
  bool is_near() const { return is_whole() || is_near_; }

  bool is_flat() const { return is_flat_; }          // a list that does not show its rows
  bool has_unnamed() const { return has_unnamed_; }  // a ?, even one that can only be one tile

  std::span<const Tile> tiles() const { return board_ ? board_->tiles() : tiles_; }
  std::size_t cells() const { return tiles().size(); }
  Shape shape() const { return shape_; }

  // Throws InputError, naming the fault, unless it is one.
  Board board() &&;

 private:
  void read(std::span<const Piece> pieces, const BoardStyle& style);

  std::optional<Board> board_;
  Shape shape_;
  std::vector<Tile> tiles_;
  bool is_near_ = false;
  bool is_flat_ = true;
  bool has_unnamed_ = false;
  bool may_be_alike_ = false;
  bool has_hash_ = false;  // a comment that may have been meant as walls
  std::vector<Tile> locked_;
  Message fault_{};  // with no cause, the tiles are not those of the shape
};

// The style in which any tile may repeat or be ?, and the board may have any shape.
inline BoardStyle loosest(const BoardStyle& style) {
  return {.blank = style.blank, .is_goal = true};
}

// Whether it names one of the example boards.
bool is_example(std::string_view text);

// Throws InputError if the text, such as a label, has a size like "2x8" that is not the shape's.
// Some write the rows first and some the width, so it cannot be used in its place.
void require_size_agrees(std::string_view text, Shape shape);

// Of such a form as the next reads.
inline bool shows_rows(std::string_view text) {
  return text.size() > 9 && (text[5] == '/' || text[1] == '[');
}

// The commonest forms of a 3x3 board, such as "283104765", at little cost; nothing for others.
std::optional<Board> board_of_digits(std::string_view text, const BoardStyle& style);

}  // namespace tilebase
