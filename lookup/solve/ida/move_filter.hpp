// An automaton that rejects sequences of single moves which an earlier sequence could replace: one
// that is shorter, or as long and first in the order, with the same effect and inside the same box
// (Taylor and Korf). The first optimal path in the order has no such part, so it always passes.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tilebase/lookup/move.hpp"

namespace tilebase::ida {

class MoveFilter {
 public:
  using State = std::uint32_t;
  static constexpr State start = 0;
  static constexpr State rejected = UINT32_MAX;

  // Knows the sequences of up to `depth` moves that fit in four rows and four columns.
  MoveFilter(const MoveOrder& order, int depth);

  State after(State state, Direction direction) const {
    return next_[state][static_cast<int>(direction)];
  }

  void prefetch(State state) const { __builtin_prefetch(&next_[state]); }

 private:
  std::vector<std::array<State, 4>> next_;
};

}  // namespace tilebase::ida
