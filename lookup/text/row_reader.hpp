// The tokenized lines of a text, for a reader that must look ahead.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "tilebase/lookup/text/labels.hpp"
#include "tilebase/lookup/text/lines.hpp"
#include "tilebase/lookup/text/tokenizer.hpp"

namespace tilebase {

class RowReader {
 public:
  struct Entry {
    std::uint64_t line = 0;
    std::vector<Row> rows{};
    std::string error{};
    bool starts_paragraph = false;
    Label label = Label::none;  // as in "Goal:", on its line or the one above
  };

  // With `pairs`, two boards may share a line.
  RowReader(LineReader& lines, bool pairs) : lines_(lines), pairs_(pairs) {}

  // The next lines that have rows or an error. Null past the end or, unless `wait`, what has come.
  const Entry* peek(std::size_t ahead = 0, bool wait = true);
  Entry take();

  // Whether an empty line, or the end, comes after that entry.
  bool ends_paragraph(std::size_t ahead);

 private:
  bool read_line(bool wait);
  void add(Entry entry, bool may_be_list);

  LineReader& lines_;
  bool pairs_;
  Label label_ = Label::none;
  std::deque<Entry> entries_;
  bool after_empty_line_ = true;
  bool after_lone_bracket_ = false;
};

}  // namespace tilebase
