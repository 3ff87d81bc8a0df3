#include "tilebase/lookup/tablebase.hpp"

#include <cmath>

#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"

namespace tilebase::test {

TEST_CASE("a tablebase takes up a table that is made after it was first asked") {
  const Scratch folder;
  const Tablebase tablebase({.folder = folder.path()});
  const Board goal = goal_board(NamedGoal::standard, {2, 5});
  CHECK_FALSE(tablebase.solver(goal).has_table());
  Job job({1});
  const Puzzle puzzle = corner_puzzle(goal.shape());
  generate_table(puzzle, Encoding::full, folder / table_file_name(puzzle, Encoding::full), job);
  CHECK(tablebase.solver(goal).has_table());
}

TEST_CASE("limits are checked, though the solver is one that was remembered") {
  const Tablebase tablebase({.folder = {}});
  const Board goal = goal_board(NamedGoal::standard, {3, 3});
  CHECK(tablebase.solver(goal, {.time_limit = 2}).options().time_limit == 2);
  for (const double limit : {-1.0, std::nan("")}) {
    CHECK_THROWS_AS(tablebase.solver(goal, {.time_limit = limit}), InputError);
  }
  CHECK_THROWS_AS(tablebase.solver(goal, {.threads = -1}), InputError);
}

}  // namespace tilebase::test
