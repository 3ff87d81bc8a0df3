// Between the reference's boards with alike tiles and the product's.
#pragma once

#include "tests/support/helpers.hpp"
#include "tests/support/plain_goals.hpp"

namespace tilebase::test {

inline Board alike_board(const std::string& text, Shape shape) {
  std::vector<Tile> tiles;
  for (const char c : text) tiles.push_back(c == '?' ? any_tile : static_cast<Tile>(c - '0'));
  return Board::with_alike(shape, tiles);
}

inline plain::GoalSearch searched_plainly(const std::string& goal, Shape shape, Rules rules) {
  return {shape.rows, shape.cols, std::string(name_of(rules)), goal};
}

// Its tiles are ? and so many numbers, and half the time its blank is placed.
inline std::string random_goal(Shape shape, int numbers, std::mt19937_64& random) {
  std::string goal(shape.cells(), '?');
  for (char& cell : goal) {
    if (const auto drawn = random() % (numbers + 2); drawn > 1)
      cell = static_cast<char>('0' + drawn - 1);
  }
  goal[random() % goal.size()] = random() % 2 == 0 ? '0' : '?';
  return goal;
}

}  // namespace tilebase::test
