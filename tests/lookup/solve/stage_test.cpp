// Optimal multi-tile answers from the tables of two stages.
#include "lookup/notation/goal_reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::test {

TEST_CASE("multi-tile boards of 15 and 16 cells are planned as two stages", "[generate]") {
  const std::vector<TablePlan> tables =
      plan(goal_board(NamedGoal::standard, {4, 4}), {Rules::multi});
  REQUIRE(tables.size() == 2);
  CHECK(tables[0].states == 518'918'400);  // 16! / 8!
  CHECK(tables[1].puzzle ==
        puzzle_for(goal_board(parse_goal("? ? ? ?/? ? ? ?/1 2 3 4/5 6 7 0"), {}), Rules::multi));
  CHECK(tables[0].needed.memory < 500e6);
  CHECK(plan(goal_board(NamedGoal::standard, {2, 8}), {Rules::multi}).size() == 2);
  CHECK(plan(goal_board(NamedGoal::standard, {2, 7}), {Rules::multi}).size() == 1);
  CHECK(has(error_of([] {
              plan(goal_board(NamedGoal::standard, {4, 4}), {Rules::multi, {}, "5-5-5"});
            }),
            "not of a partition"));
}

TEST_CASE("the stages give the published multi-tile lengths", "[.][slow]") {
  const Scratch folder;
  const Board goal = goal_board(NamedGoal::standard, {4, 4});
  generate(goal, {.rules = Rules::multi, .folder = folder.path()});
  const Solver solver(goal, Catalog({folder.path()}), {Rules::multi});
  REQUIRE(solver.has_patterns());
  auto boards = published_boards("4x4-multi");
  boards.emplace_back(parse_board("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"), 31);  // Rosetta Code's
  REQUIRE(boards.size() == 21);
  for (const auto& [start, distance] : boards) {
    const Path path = solver.path(start).value();
    CHECK(std::ssize(path) == distance);
    CHECK(replayed(start, path, Rules::multi) == goal);
  }
}

TEST_CASE("the stages give the path that a search with no table does", "[.][slow]") {
  std::mt19937_64 random(17);
  const Scratch folder;
  // Each is stored another way round, and the last has a mirror image.
  for (const Board& goal :
       {goal_board(NamedGoal::blank_first, {3, 5}), Board::in_order({5, 3}, 7)}) {
    generate(goal, {.rules = Rules::multi, .folder = folder.path()});
    const SolverOptions options{Rules::multi, parse_order("DRLU"), 0};
    const Solver guided(goal, Catalog({folder.path()}), options);
    const Solver plain(goal, shipped(), options);
    REQUIRE(guided.has_patterns());
    for (int moves = 0; moves < 24; ++moves) {
      const Board start = scrambled(goal, Rules::multi, moves, random);
      CHECK(guided.path(start) == plain.path(start));
    }
  }
}

}  // namespace tilebase::test
