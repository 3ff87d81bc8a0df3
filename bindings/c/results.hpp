// The library's values as the structs of tilebase.h.
#pragma once

#include <tilebase.h>

#include <memory>

#include "tilebase/lookup/api.hpp"
#include "tilebase/lookup/notation.hpp"

namespace tilebase::c {

struct Free {
  void operator()(const void* result) const { tilebase_free(result); }
};

template <class View>
using Owned = std::unique_ptr<View, Free>;

// A locked tile is its number.
inline Tile cell_of(Tile tile) { return tile == wall_tile ? tile : number_of(tile); }

Owned<tilebase_board> result_of(const Board& board);
Owned<tilebase_board> result_of_goal(const Board& goal);
Owned<tilebase_question> result_of(const ParsedQuestion& question);
Owned<tilebase_path> result_of(const ParsedQuestion& asked,
                               const std::optional<Solution>& solution);
Owned<tilebase_improvement> result_of(const ParsedQuestion& asked, const Path& given,
                                      const Improvement& improvement);
Owned<tilebase_grade> result_of(const ParsedQuestion& asked, const Grade& grade);

// Each of the moves is from `start`.
Owned<tilebase_moves> result_of(const Board& start, std::span<const Move> choices);

}  // namespace tilebase::c
