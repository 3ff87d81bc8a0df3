// An answer as somebody wrote it: moves in any notation, or a claim that there are none.
#pragma once

#include <string>
#include <string_view>

#include "lookup/notation/goal_reader.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase {

inline constexpr std::size_t max_answer_bytes = 64 << 20;  // enough for 100x100, in words

struct WrittenAnswer {
  bool is_missing = false;  // null, which is not even an empty path
  bool claims_unsolvable = false;
  std::optional<Convention> convention{};  // that its moves were read in, if it has any
  Path moves{};                            // as far as they are legal
  std::string illegal{};                   // why the next one is not; empty if all are
};

// Replays the text from `start`. Directions are the tile's under Convention::tile, and otherwise
// the blank's; numbers and boards are told by their look. Throws InputError if it is not an answer.
WrittenAnswer read_answer(std::string_view text, const Board& start, Rules rules,
                          Convention convention = Convention::blank, const BoardStyle& style = {});

// The tiles that the text names; none unless it is all numbers.
std::vector<std::string> read_tile_numbers(std::string_view text);

}  // namespace tilebase
