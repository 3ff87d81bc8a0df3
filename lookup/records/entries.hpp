// The entries of a plain text, for a parser that looks ahead.
#pragma once

#include <deque>
#include <vector>

#include "lookup/records/entry.hpp"

namespace tilebase {

// Leaves out comments and empty lines. The lines of an entry are dropped when it is taken.
class Entries {
 public:
  // The style may change between calls.
  Entries(LineReader& lines, const BoardStyle& style, Names& names)
      : lines_(lines), style_(style), classifier_(style, names), tokenizer_(style.blank) {}

  // Null past the end.
  const Entry* peek(std::size_t ahead = 0);

  // Whether peek would return without waiting.
  bool has_arrived(std::size_t ahead);

  // Whether an empty line, a label or the end comes after that entry. It waits for no more.
  bool ends_paragraph(std::size_t ahead);

  // Whether the entry after that one is tied to it. It waits only inside brackets.
  bool is_tied_on(std::size_t ahead);

  std::vector<Piece> take(std::size_t count = 1);

  // Whether the next entry, which must be there, begins the first of the lines that are left.
  bool begins_first_line();

  // Takes the next line if it is a board such as "283104765" above another like it. That is the
  // short way through a long list.
  std::optional<Record> take_digits();

 private:
  bool read_line();
  void drop_lines_above();

  LineReader& lines_;
  const BoardStyle& style_;
  Classifier classifier_;
  Tokenizer tokenizer_;
  std::deque<Entry> entries_;
  std::size_t split_ = 0;  // of the lines not yet dropped
};

}  // namespace tilebase
