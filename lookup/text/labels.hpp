// The names that people give to columns, JSON keys and labelled boards.
#pragma once

#include <cstdint>
#include <string_view>

namespace tilebase {

enum class Label : std::uint8_t { none, start, goal, answer };

struct LabelMatch {
  Label label = Label::none;
  int rank = 0;  // where several names match one label, the lowest is meant
};

// Case, underscores and a word in front do not matter: "Student Answer", "goal_state".
LabelMatch match_label(std::string_view name);

}  // namespace tilebase
