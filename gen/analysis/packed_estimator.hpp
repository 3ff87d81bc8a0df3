// An Estimator's values by table lookup, for the audit of a board within visiting_limit.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lookup/puzzle/heuristic.hpp"
#include "lookup/puzzle/rank.hpp"

namespace tilebase {

// A line's code has a digit for each of its cells: 0, or one more than the place along the line
// where the tile there belongs. All the codes fit in one word, which is a sum over the cells.
class PackedEstimator {
 public:
  PackedEstimator(const Board& goal, Rules rules, Heuristic heuristic);

  int operator()(PackedBoard board) const {
    Terms sum;
    for (const auto& by_tile : terms_) {
      const Terms& terms = by_tile[board.cells & 15];
      sum.codes += terms.codes;
      sum.steps += terms.steps;
      board.cells >>= 4;
    }
    for (const Line& line : lines_) sum.steps += line.detours[sum.codes >> line.shift & line.mask];
    return moves_[sum.steps];
  }

 private:
  static constexpr int down_unit = 128;  // more than any board's steps across

  struct Terms {
    std::uint64_t codes = 0;
    std::uint32_t steps = 0;  // across + down * down_unit
  };

  struct Line {
    int shift;
    std::uint64_t mask;
    std::vector<std::uint16_t> detours;  // in steps, by code
  };

  void add_line(const Estimator& estimator, const Board& goal, bool of_row, int line);

  std::vector<std::array<Terms, max_ranked_cells>> terms_;  // by cell and tile
  std::vector<Line> lines_;
  std::vector<std::uint8_t> moves_;  // by steps
};

}  // namespace tilebase
