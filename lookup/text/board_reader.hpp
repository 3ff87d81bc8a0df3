// One board from its text, in any of the forms in docs/boards.md.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tilebase/lookup/puzzle/board.hpp"
#include "tilebase/lookup/puzzle/error.hpp"
#include "tilebase/lookup/puzzle/goal.hpp"
#include "tilebase/lookup/text/tokenizer.hpp"

namespace tilebase {

// The text is a board, or could be one, but more than one reading is valid.
struct AmbiguousBoard : InputError {
  using InputError::InputError;
};

// Throws InputError, naming the fault. With a `shape`, the board must have it.
Board board_from_rows(const std::vector<Row>& rows, std::optional<Shape> shape = {});

// The same, but nothing where that would throw.
std::optional<Board> try_board(const std::vector<Row>& rows, std::optional<Shape> shape = {});

// Whether the rows are a board, or would be one given the right shape.
bool looks_like_board(const std::vector<Row>& rows, std::optional<Shape> shape = {});

// A tile's number, with 0 for a blank; nothing for any other text.
std::optional<int> cell_value(std::string_view field);

// "3x4"
Shape parse_shape(std::string_view text);

// "standard", "blank-first", "spiral", or another name in common use for one of them.
std::optional<NamedGoal> parse_goal_name(std::string_view text);

}  // namespace tilebase
