// The goals in wide use, and a choice of goal that can be made before the shape is known.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "tilebase/lookup/puzzle/board.hpp"

namespace tilebase {

enum class NamedGoal : std::uint8_t {
  standard,     // 1 2 3 ... blank
  blank_first,  // blank 1 2 3 ...
  spiral,       // clockwise from the top left, with the blank last
};

inline constexpr std::array named_goals{NamedGoal::standard, NamedGoal::blank_first,
                                        NamedGoal::spiral};
inline constexpr std::array<std::string_view, 3> goal_names{"standard", "blank-first", "spiral"};
constexpr std::string_view name_of(NamedGoal goal) { return goal_names[static_cast<int>(goal)]; }

using Goal = std::variant<NamedGoal, Board>;

// The named goal on that shape. A goal that is a board comes back as it is, whatever its shape.
Board goal_board(const Goal& goal, Shape shape);

std::optional<NamedGoal> recognise_goal(const Board& board);

}  // namespace tilebase
