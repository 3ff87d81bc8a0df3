// The heuristics that an audit has built in: the searches' own three, and two popular mistakes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "lookup/puzzle/heuristic.hpp"
#include "lookup/puzzle/rank.hpp"

namespace tilebase {

enum class BuiltInHeuristic : std::uint8_t {
  misplaced,
  manhattan,
  linear_conflict,
  manhattan_blank,        // the blank is counted as a tile
  linear_conflict_pairs,  // Manhattan, and 2 for each pair that is out of order in its own line
};

inline constexpr std::array<std::string_view, 5> built_in_heuristic_names{
    "misplaced", "manhattan", "linear-conflict", "manhattan-blank", "linear-conflict-pairs"};
constexpr std::string_view name_of(BuiltInHeuristic heuristic) {
  return built_in_heuristic_names[static_cast<int>(heuristic)];
}

// Estimator's values by table lookup, for boards within visiting_limit.
//
// A line's code has a digit for each of its cells: 0, or one more than the place along the line
// where the tile there belongs. All the codes fit in one word, which is a sum over the cells.
class PackedEstimator {
 public:
  PackedEstimator(const Board& goal, Rules rules, BuiltInHeuristic heuristic);

  int operator()(PackedBoard board) const {
    Terms sum;
    for (const auto& by_tile : terms_) {
      const Terms& terms = by_tile[board.cells & 15];
      sum.codes += terms.codes;
      sum.steps += terms.steps;
      board.cells >>= 4;
    }
    for (const Line& line : lines_)
      sum.steps += line.penalties[sum.codes >> line.shift & line.mask];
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
    std::vector<std::uint16_t> penalties;  // in steps, by code
  };

  void add_line(const Board& goal, int first_cell, int stride, int length, int unit, bool by_pairs);

  std::vector<std::array<Terms, max_ranked_cells>> terms_;  // by cell and tile
  std::vector<Line> lines_;
  std::vector<std::uint8_t> moves_;  // by steps
};

}  // namespace tilebase
