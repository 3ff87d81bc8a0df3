// A hash of a board that a move updates at once: the sum, over the cells, of a code for the cell
// times a code for its tile. It is the same on every machine.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tilebase/lookup/board.hpp"

namespace tilebase {

// The finaliser of SplitMix64.
constexpr std::uint64_t scrambled(std::uint64_t number) {
  number = (number ^ number >> 30) * 0xbf58476d1ce4e5b9;
  number = (number ^ number >> 27) * 0x94d049bb133111eb;
  return number ^ number >> 31;
}

constexpr std::uint64_t code_of_tile(int tile) { return scrambled(tile + 1) | 1; }
constexpr std::uint64_t code_of_cell(int cell) { return scrambled(~std::uint64_t{0} - cell); }

// Of the start, which counts as 0, and of the board after each move.
inline std::vector<std::uint64_t> hashes_along(Board board, std::span<const Move> path) {
  std::vector<std::uint64_t> hashes{0};
  for (const Move move : path) {
    std::uint64_t hash = hashes.back();
    for (int slid = 0; slid < move.length; ++slid) {
      const int to = board.blank();
      board.apply_unchecked({move.direction});
      hash += code_of_tile(board[to]) * (code_of_cell(to) - code_of_cell(board.blank()));
    }
    hashes.push_back(hash);
  }
  return hashes;
}

}  // namespace tilebase
