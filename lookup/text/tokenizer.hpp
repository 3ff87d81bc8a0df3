// Splits a line of any board form into rows of fields. What a field means is decided later.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilebase {

inline constexpr int max_nesting = 16;

struct Field {
  std::string text;  // empty for an empty field between two others
  int column = 0;    // where it ends in the line, for a blank that is only a gap
};

struct Row {
  std::vector<Field> fields;
  int empty_before = 0;  // empty fields at either end: padding, unless a cell is missing
  int empty_after = 0;
  bool shares_line = false;
  bool after_lone_bracket = false;  // pretty-printed JSON opens a row so, with a cell a line
};

// What stands before a colon or an equals sign, if it is a name: "Goal" in "Goal: 123804765".
std::string_view leading_name(std::string_view line);

[[noreturn]] void throw_nested_too_deep();

// An empty line, a comment and the border of a box have no rows. Throws InputError if brackets nest
// deeper than max_nesting.
std::vector<Row> tokenize(std::string_view line);

}  // namespace tilebase
