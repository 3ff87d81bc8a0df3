// Splits a line of any board form into rows of tokens. What a token means is decided later.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilebase/lookup/error.hpp"

namespace tilebase {

// In a board's text.
inline constexpr std::size_t max_board_bytes = 1 << 20;
inline constexpr int max_nesting = 16;

Message too_long(std::size_t limit);
Message nested_too_deep();

struct Token {
  std::string text;  // empty for an empty cell between two others
  int column = 0;    // where it ends in the line, for a blank that is only a gap
};

struct Row {
  std::vector<Token> tokens;
  int empty_before = 0;  // empty cells at either end: padding, unless a cell is missing
  int empty_after = 0;
  bool shares_line = false;
  bool after_lone_bracket = false;  // pretty-printed JSON opens a row so, with a cell a line
};

struct Tokens {
  std::string label;      // what stands before a colon or an equals sign: "Goal", "int a[3][3]"
  std::vector<Row> rows;  // none for an empty line, a comment or the border of a box
  std::optional<Message> fault;  // if it is past a limit
};

// For the lines of one text, in order.
class Tokenizer {
 public:
  // If the blank is #, that starts no comment.
  explicit Tokenizer(std::string_view blank = "", std::size_t max_bytes = max_board_bytes)
      : hash_is_blank_(blank == "#"), max_bytes_(max_bytes) {}

  Tokens operator()(std::string_view line);

 private:
  bool hash_is_blank_;
  std::size_t max_bytes_;
  bool after_lone_bracket_ = false;
};

}  // namespace tilebase
