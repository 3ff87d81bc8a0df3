// The lines of a plain text, each as what it appears to be, for a reader that must look ahead.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "lookup/records/record.hpp"

namespace tilebase {

// A line, or one board of a list that shares a line.
struct Entry {
  enum class Kind : std::uint8_t {
    tiles,   // and nothing else
    mixed,   // tiles and words
    words,   // a title or a label, if anything
    faulty,  // it could not be split
  };

  Entry(const Line& source, const BoardStyle& style, Tokenizer* tokenizer = nullptr);

  // Sets the kind from the rows.
  void classify(const BoardStyle& style);

  // Its tokens, with spaces and slashes between.
  std::string text() const;

  // The tokens in its first row.
  int width() const { return rows.empty() ? 0 : static_cast<int>(rows.front().tokens.size()); }

  // Whether it, or one of its tokens, is nearly a board.
  bool is_near(const BoardStyle& style) const;

  bool could_be_row() const;    // of a grid, and too short to be nearly a board itself
  bool could_be_title() const;  // words that do not start in lower case

  // Throws InputError unless it is a board.
  Board read(const BoardStyle& style) const;

  std::uint64_t line;
  Kind kind = Kind::tiles;
  std::vector<Row> rows{};
  std::string fault;
  std::string label{};  // as in "Goal:", on its line or above it
  bool starts_paragraph = false;
};

// Leaves out the lines that have no tokens, and joins each label to what it names.
class Entries {
 public:
  // The options may change between calls.
  Entries(LineReader& lines, const ReadOptions& options, Names& names)
      : lines_(lines), options_(options), names_(names), tokenize_(options.style.blank) {}

  // Null past the end.
  const Entry* peek(std::size_t ahead = 0);

  // The next entries, as one.
  Entry take(std::size_t count = 1);

  // Whether an empty line, a label or the end comes after that entry.
  bool ends_paragraph(std::size_t ahead);

  // Whether the next line has yet to be looked at, and no label waits for it.
  bool is_idle() const { return entries_.empty() && label_.empty(); }

 private:
  bool read_line();
  void take_leading_name(Entry& entry);
  bool is_label(const Entry& entry);
  void set_label(std::string label, std::uint64_t line);
  void add_listed_boards(Entry entry);

  LineReader& lines_;
  const ReadOptions& options_;
  Names& names_;
  Tokenizer tokenize_;
  std::deque<Entry> entries_;
  std::string label_;  // of the entry to come
  std::uint64_t label_line_ = 0;
  bool has_labels_ = false;
  bool at_top_ = true;
  bool after_empty_line_ = true;
};

}  // namespace tilebase
