// The reference: a textbook breadth-first search that shares no code with the product.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace plain {

// Up to 12 tiles row by row, one a character, with 0 for the blank.
using State = std::string;

struct Step {
  std::string name;  // the blank's way: "L", "UL", "R2"
  State result;
};

class Puzzle {
 public:
  // `rules` is "single", "multi" or "diagonal".
  Puzzle(int rows, int cols, const std::string& rules);

  // In the order L U R D UL UR DL DR, and shorter slides first.
  std::vector<Step> steps(const State& state) const;

  // Finds the distance of every state, and returns the states at each.
  std::vector<std::uint64_t> search(const State& goal);

  // After search(): -1 for a state that it did not reach.
  int distance(const State& state) const;

  // The first optimal path in the order of steps().
  std::vector<std::string> path(State state) const;

 private:
  template <class Visit>
  void for_moves(std::uint64_t board, const Visit& visit) const;
  std::uint64_t index_of(std::uint64_t board) const;

  int rows_;
  int cols_;
  int directions_;
  bool multi_;
  std::vector<std::int8_t> distances_;
};

// The tiles in order around a blank in that cell.
State in_order(int cells, int blank);

}  // namespace plain
