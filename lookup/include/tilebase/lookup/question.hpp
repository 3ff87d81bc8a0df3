// A start, its goal and the rules, from text as someone pasted it.
#pragma once

#include <string_view>

#include "tilebase/lookup/notation.hpp"

namespace tilebase {

struct ParsedQuestion {
  Board start;
  Board goal;
  Rules rules;
};

// The text is one board, which may bring its own goal, shape and rules, under labels such as
// "Goal:" or as JSON. Those come before the ones given. Throws InputError, naming the fault.
ParsedQuestion parse_question(std::string_view text, const WrittenGoal& goal, Rules rules);

}  // namespace tilebase
