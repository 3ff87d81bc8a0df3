// The ways that people write moves, and writing a path in each.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "tilebase/lookup/puzzle/board.hpp"

namespace tilebase {

// What a move is named for.
enum class Convention : std::uint8_t {
  blank,    // the way the blank goes
  tile,     // the way the tile goes
  numbers,  // the tile that moves; in a line of tiles, the farthest
  boards,   // the board that it leaves
};

// How a direction is spelled.
enum class Style : std::uint8_t { letters, lower, words, arrows, chinese, runs };

inline constexpr std::array<std::string_view, 4> convention_names{"blank", "tile", "numbers",
                                                                  "boards"};
inline constexpr std::array<std::string_view, 6> style_names{"letters", "lower",   "words",
                                                             "arrows",  "chinese", "runs"};

struct Notation {
  Convention convention = Convention::blank;
  Style style = Style::letters;
};

std::string_view spelling(Direction direction, Style style);

// "the way the blank goes"
std::string_view meaning_of(Convention convention);

// The moves must be legal from `start`.
void append_path(const Board& start, std::span<const Move> path, Rules rules, Notation notation,
                 std::string& out);

// Throws InputError unless they are.
std::string to_string(const Board& start, std::span<const Move> path, Rules rules = Rules::single,
                      Notation notation = {});

}  // namespace tilebase
