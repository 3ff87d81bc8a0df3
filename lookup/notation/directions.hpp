// Moves that are written as directions, in any spelling. They need no board.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "tilebase/lookup/notation.hpp"

namespace tilebase {

inline constexpr std::size_t max_answer_moves = 10'000'000;
inline constexpr std::string_view move_separators = " \t\r\n,;[](){}\"'`/|>.";

// "R2"
struct MoveRun {
  Direction direction;
  std::uint64_t count = 1;
};

// The next four take an answer that is bare, and so in lower case.
std::vector<std::string_view> words_of(std::string_view text);

// Takes the longest spelling of a direction from the front of the word.
std::optional<Direction> take_direction(std::string_view& word);

// Quotes and full stops only separate moves, so this throws InputError for R' and R...
void reject_marks(std::string_view text);

// Throws InputError at a word that is no direction.
std::vector<MoveRun> runs_of(std::string_view text, Rules rules);

// The move that a run repeats. Under multi rules, the run is one slide.
Move move_of(MoveRun run, Rules rules, bool of_tile);

// Throws InputError past max_answer_moves.
void append_move(Move move, Path& path);

// Throws InputError for a move that the rules allow on no board.
Path read_directions(std::string_view text, Rules rules, Convention convention);

// How many it names, if it has nothing else but numbers; otherwise 0.
std::size_t directions_in(std::string_view text);

}  // namespace tilebase
