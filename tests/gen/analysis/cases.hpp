// Small puzzles that between them need every symmetry, each with the plain search's answers.
#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tilebase/gen/census.hpp"

namespace tilebase::test {

inline Board standard_goal(Shape shape) { return Board::in_order(shape, shape.cells() - 1); }

// Calls check(census, reference, job) for a random goal of each small shape under each rule.
template <class Check>
void for_small_puzzles(const Check& check) {
  std::mt19937_64 random(5);
  Job job({2});
  for (const Shape shape : {Shape{2, 2}, Shape{2, 3}, Shape{3, 2}, Shape{2, 4}}) {
    for (const Rules rules : all_rules) {
      const Board goal = random_board(shape, random);
      CAPTURE(to_string(goal), name_of(rules));
      check(Census(goal, rules, shipped(), job), searched_plainly(goal, rules), job);
    }
  }
}

inline std::uint64_t plain_path_count(const plain::Puzzle& reference, const plain::State& state) {
  const int distance = reference.distance(state);
  std::uint64_t paths = distance == 0 ? 1 : 0;
  for (const plain::Step& step : reference.steps(state)) {
    if (reference.distance(step.result) < distance)
      paths += plain_path_count(reference, step.result);
  }
  return paths;
}

}  // namespace tilebase::test
