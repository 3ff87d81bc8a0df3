// The lines of a plain text, each split once and known for what it is, for a parser that looks
// ahead.
#pragma once

#include <cstdint>
#include <deque>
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

// Leaves out comments and empty lines. The lines of an entry are dropped when it is taken.
class Entries {
 public:
  // The style may change between calls.
  Entries(LineReader& lines, const BoardStyle& style, Names& names)
      : lines_(lines), style_(style), names_(names), tokenizer_(style.blank) {}

  // Null past the end.
  const Entry* peek(std::size_t ahead = 0);

  // Whether peek would return without waiting.
  bool has_arrived(std::size_t ahead);

  // Whether an empty line, a label or the end comes after that entry. It waits for no more.
  bool ends_paragraph(std::size_t ahead);

  // Whether the entry after that one is tied to it. It waits only inside brackets.
  bool is_tied_on(std::size_t ahead);

  std::vector<Piece> take(std::size_t count = 1);

  // Leaves the next entry's line as the first of the lines.
  void drop_lines_above();

  // Takes the next line if it is a board such as "283104765" above another like it. That is the
  // short way through a long list.
  std::optional<Record> take_digits();

 private:
  bool read_line();
  void add(std::vector<Piece> pieces, std::string_view line);
  bool are_tiles(std::span<const Piece> pieces) const;
  void take_leading_name(std::vector<Piece>& pieces);
  Role role_of(const std::string& label);
  Entry::Kind kind_of_tiles(const Piece& piece) const;

  LineReader& lines_;
  const BoardStyle& style_;
  Names& names_;
  Tokenizer tokenizer_;
  std::deque<Entry> entries_;
  std::size_t split_ = 0;            // of the lines not yet dropped
  std::optional<Role> label_above_;  // if the last entry was one
};

}  // namespace tilebase
