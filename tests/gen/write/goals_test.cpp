// Tables for goals that are sets of boards.
#include <set>

#include "gen/space/space.hpp"
#include "lookup/solve/descent.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tests/support/property.hpp"
#include "tilebase/gen/generate.hpp"

namespace tilebase::test {
namespace {

// Whether it takes the first of the reference's moves that lead nearer, all the way.
bool is_first_optimal(const Path& path, std::string text, Board board,
                      const plain::GoalSearch& reference) {
  for (const Move move : path) {
    const std::vector<std::string> next = reference.neighbours(text);
    const int nearer = reference.distance(text) - 1;
    const auto first = std::ranges::find_if(
        next, [&](const auto& one) { return reference.distance(one) == nearer; });
    board.apply(move);
    if (first == next.end() || static_cast<int>(first->find('0')) != board.blank()) return false;
    text = *first;
  }
  return reference.distance(text) == 0;
}

// The solvable boards, and beside some of them one that may not be.
std::vector<std::string> walled_starts(const plain::GoalSearch& reference) {
  std::mt19937_64 random(1);
  std::vector<std::string> starts;
  for (const auto& [board, distance] : reference.distances) {
    starts.push_back(board);
    if (starts.size() < 20) starts.push_back(shuffled_round_walls(board, random));
  }
  return starts;
}

// Every state's distance, and a path from one in `stride`.
void check_goal(const std::string& text, Shape shape, Rules rules, std::size_t stride = 1) {
  CAPTURE(text, to_string(shape), name_of(rules));
  const Board goal = alike_board(text, shape);
  const Puzzle puzzle = puzzle_for(goal, rules);
  const plain::GoalSearch reference = searched_plainly(text, shape, rules);
  Job job({1});
  const Bytes full_bytes = table_bytes(puzzle, Encoding::full, job);
  const Bytes compact_bytes = table_bytes(puzzle, Encoding::compact, job);
  for (const Bytes* bytes : {&full_bytes, &compact_bytes}) {
    REQUIRE(table_of(*bytes)->header().counts == reference.counts);
    REQUIRE(verify(*table_of(*bytes), {}, job) == Rigour::proof);
  }
  const Descent full(table_of(full_bytes), goal);
  const Descent compact(table_of(compact_bytes), goal);
  std::set<Rank> ranks;
  std::string wrong;
  for (const std::string& start :
       goal.has_walls() ? walled_starts(reference) : reference.all_boards()) {
    const Board board = alike_board(start, shape);
    const int distance = reference.distance(start);
    bool right = full.distance(board).value_or(-1) == distance &&
                 is_solved(board, goal) == (distance == 0) &&
                 can_reach(board, goal, rules) == (distance >= 0);
    if (distance >= 0) ranks.insert(full.rank(board).value());
    if (distance >= 0 && ranks.size() % stride == 0) {
      const Path path = full.path(board).value();
      right = right && compact.path(board) == path &&
              compact.best_moves(board) == full.best_moves(board) &&
              is_first_optimal(path, start, board, reference);
    }
    if (!right) wrong = start;
  }
  CHECK(wrong.empty());
  CHECK(ranks.size() == reference.distances.size());
  CHECK(*ranks.rbegin() == ranks.size() - 1);
}

}  // namespace

TEST_CASE("every goal on 2x2 has a plain search's distances and paths", "[generate]") {
  const std::vector<std::string> goals = plain::all_goals(4);
  REQUIRE(goals.size() == 97);  // 4 Bell(4) with the blank placed, and Bell(5) - Bell(4) without
  for (const std::string& goal : goals) {
    for (const Rules rules : all_rules) check_goal(goal, {2, 2}, rules);
  }
}

TEST_CASE("every goal on 2x3 has a plain search's distances and paths", "[.][slow]") {
  const std::vector<std::string> goals = plain::all_goals(6);
  REQUIRE(goals.size() == 1892);
  for (const std::string& goal : goals) {
    for (const Rules rules : all_rules) check_goal(goal, {2, 3}, rules, 7);
  }
}

TEST_CASE("goals on larger boards have a plain search's distances and paths", "[generate]") {
  std::mt19937_64 random(14);
  const std::vector<std::string> of_six = plain::all_goals(6);
  for (const Rules rules : all_rules) {
    for (const char* goal : {"?????????", "????0????", "????1????", "0???????1", "123??????"}) {
      check_goal(goal, {3, 3}, rules, 5);
    }
    for (int drawn = 0; drawn < 8; ++drawn) {
      check_goal(random_goal({3, 3}, 1 + drawn % 3, random), {3, 3}, rules, 31);
      check_goal(of_six[random() % of_six.size()], {3, 2}, rules);
    }
    check_goal("1??????????????????2", {4, 5}, rules, 31);
  }
}

TEST_CASE("goals with long orders have a plain search's distances and paths", "[.][slow]") {
  std::mt19937_64 random(15);
  for (const Rules rules : all_rules) {
    for (const char* goal : {"112203344", "1234567??", "123456?7?", "1234?5?6?"}) {
      check_goal(goal, {3, 3}, rules, 101);
    }
    check_goal(random_goal({3, 3}, 6, random), {3, 3}, rules, 101);
  }
  check_goal("111222333440", {3, 4}, Rules::single, 10007);
}

TEST_CASE("goals with walls have a plain search's distances and paths", "[generate][walls]") {
  for_seeds(400, [](std::mt19937_64& random) {
    const WalledPuzzle puzzle = random_walled_puzzle(7, random);
    check_goal(puzzle.goal, puzzle.shape, puzzle.rules, 7);
  });
  check_goal("0===", {2, 2}, Rules::single);
  check_goal(
      "12=34"
      "56780",
      {2, 5}, Rules::multi, 7);  // two rings
  check_goal(
      "112=?3?"
      "2210???",
      {2, 7}, Rules::single, 101);  // two rooms
  check_goal(
      "123456"
      "7====8"
      "9====a"
      "bcdef0",
      {4, 6}, Rules::single);  // a ring too long to rank by formula
}

TEST_CASE("larger goals with walls have a plain search's distances and paths", "[.][slow][walls]") {
  for_seeds(60, [](std::mt19937_64& random) {
    WalledPuzzle puzzle = random_walled_puzzle(10, random);
    if (Extent(puzzle_for(alike_board(puzzle.goal, puzzle.shape), puzzle.rules)).states < 200'000)
      check_goal(puzzle.goal, puzzle.shape, puzzle.rules, 101);
  });
}

TEST_CASE("the counts to partial goals are the published ones", "[sweep]") {
  CHECK(generate_counts(goal_board(NamedGoal::row, {4, 4}), Rules::single) ==
        published_counts("4x4-single-row"));
  CHECK(generate_counts(goal_board(NamedGoal::row, {4, 4}), Rules::multi) ==
        published_counts("4x4-multi-row"));
}

TEST_CASE("the counts to large partial goals are the published ones", "[.][slow]") {
  CHECK(generate_counts(goal_board(NamedGoal::fringe, {4, 4}), Rules::single) ==
        published_counts("4x4-single-fringe"));
  CHECK(generate_counts(goal_board(NamedGoal::column, {5, 6}), Rules::single) ==
        published_counts("5x6-single-column"));
}

TEST_CASE("the general rank is the fast one, and numbers states both ways", "[puzzle]") {
  std::mt19937_64 random(16);
  for (const Rules rules : all_rules) {
    for (const Puzzle& puzzle : puzzles_of({3, 4}, rules)) {
      const Ranking fast(puzzle);
      const ClassRanking general(puzzle);
      const Rank rank = random() % fast.states();
      CHECK(general.states() == fast.states());
      CHECK(general.board_of(general.unrank(rank)) == fast.board_of(fast.unrank(rank)));
    }
  }
  const ClassRanking colours(puzzle_for(alike_board("112203344", {3, 3}), Rules::single));
  REQUIRE(colours.states() == 22680);  // 9! / 2^4
  Rank right = 0;
  for (Rank number = 0; number < 22680; ++number)
    right += colours.number(colours.numbered(number)) == number ? 1 : 0;
  CHECK(right == 22680);
}

TEST_CASE("goals that differ by names or a symmetry share a table", "[puzzle]") {
  const auto puzzle = [](const std::string& goal, Shape shape) {
    return puzzle_for(alike_board(goal, shape), Rules::single);
  };
  CHECK(puzzle("123??????", {3, 3}) == puzzle("??5??2??7", {3, 3}));
  CHECK(puzzle("12???0", {2, 3}) == puzzle("152550", {3, 2}));
  CHECK(puzzle("12???0", {2, 3}) != puzzle("12????", {2, 3}));
  // Where ? leaves no choice, the goal is an ordinary one, and its table is of version 1.
  CHECK(puzzle("12345?", {2, 3}) == corner_puzzle({2, 3}));
  CHECK(puzzle("12?450", {2, 3}) == corner_puzzle({2, 3}));
}

}  // namespace tilebase::test
