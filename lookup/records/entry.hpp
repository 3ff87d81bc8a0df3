// What each line of a plain text is: a label, a row of a grid, or a board.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lookup/records/question.hpp"

namespace tilebase {

// A piece, and what it is.
struct Entry : Piece {
  enum class Kind : std::uint8_t {
    label,  // alone on its line: "Goal:", "Week 3"
    words,  // after a label: "Rules: multi"
    row,    // tiles that are too few, or too large, to be a board
    board,  // or one with a slip, or one after an id
  };

  Kind kind = Kind::row;
  Role role = Role::unknown;  // of its label
  bool has_colon = false;     // after its label
  bool is_comment = false;    // "# goal"
};

// Whether its first row has a token of more digits than a row of a grid would.
bool has_long_run(const Piece& piece);

// For the lines of one text, in order. The style may change between calls.
class Classifier {
 public:
  Classifier(const BoardStyle& style, Names& names) : style_(style), names_(names) {}

  // From the pieces that end on a line, and its comment.
  std::vector<Entry> entries_of(std::vector<Piece> pieces, const Line& line,
                                const std::string& comment);

 private:
  bool is_value_of_label(const Piece& piece) const;
  void take_leading_name(std::vector<Piece>& pieces);
  Role role_of(const std::string& label);

  const BoardStyle& style_;
  Names& names_;
  std::optional<Role> label_above_;  // if the last entry was one
};

}  // namespace tilebase
