// Lines that start with an id, as published sets of boards do: "12  1 2 3 4 5 6 7 0 8  1".
#pragma once

#include <optional>
#include <span>

#include "lookup/records/entries.hpp"

namespace tilebase {

// Where such a line has its board.
struct IdPrefix {
  // Nothing unless more lines are boards after their first token than with it. A tie throws
  // InputError, unless the caller `is_sure` of the ids.
  static std::optional<IdPrefix> vote(std::span<const Entry> lines, const BoardStyle& style,
                                      bool is_sure);

  // Leaves the board, with the id as its label.
  void strip(Entry& line) const;

  std::size_t board_tokens = 0;  // 0 is all after the id
  int line_tokens = 0;
  std::size_t votes = 0;
};

}  // namespace tilebase
