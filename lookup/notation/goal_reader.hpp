// Goals and rules from their text.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lookup/notation/board_reader.hpp"

namespace tilebase {

// One of goal_names or rules_names, or another name in common use for it.
std::optional<NamedGoal> parse_goal_name(std::string_view text);
std::optional<Rules> parse_rules_name(std::string_view text);

// A goal's name or a board. Throws InputError if it is neither.
Goal parse_goal(const BoardText& text, BoardStyle style = {});

// How to read the goal's starts: which tiles they may repeat, and the shape of a flat one. Throws
// InputError if it is no goal for any start.
BoardStyle style_of_starts(const BoardText& goal, BoardStyle style);

// BoardStyle::alike, for the starts of this goal.
std::vector<Tile> alike_in(const Goal& goal);

}  // namespace tilebase
