#include <map>

#include "lookup/puzzle/rooms.hpp"
#include "lookup/puzzle/symmetry.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tests/support/property.hpp"

namespace tilebase::test {
namespace {

TEST_CASE("the verdict with walls is that of a plain search", "[walls]") {
  std::map<Room::Kind, int> rooms;
  std::map<Obstacle::Kind, int> obstacles;
  for_seeds(3000, [&](std::mt19937_64& random) {
    const WalledPuzzle puzzle = random_walled_puzzle(random() % 8 == 0 ? 8 : 7, random);
    CAPTURE(to_string(puzzle.shape), name_of(puzzle.rules), puzzle.goal);
    const plain::GoalSearch plain = searched_plainly(puzzle.goal, puzzle.shape, puzzle.rules);
    const Board goal = alike_board(puzzle.goal, puzzle.shape);
    const Graph graph(goal, puzzle.rules);
    for (const Room& room : rooms_of(graph, goal.blank())) ++rooms[room.kind];
    // Boards that are solvable, one exchange from that, and anything at all.
    auto known = plain.distances.begin();
    for (int tried = 0; tried < 9; ++tried) {
      if (++known == plain.distances.end()) known = plain.distances.begin();
      std::string text = tried % 3 == 2 ? shuffled_round_walls(known->first, random) : known->first;
      for (int swaps = tried % 3 == 1 ? 1 : 0; swaps > 0;) {
        char& one = text[random() % text.size()];
        char& other = text[random() % text.size()];
        if (one == '=' || other == '=') continue;
        std::swap(one, other);
        --swaps;
      }
      CAPTURE(text);
      const Board start = alike_board(text, puzzle.shape);
      REQUIRE(can_reach(start, goal, puzzle.rules) == (plain.distance(text) >= 0));
      if (plain.distance(text) >= 0) continue;
      REQUIRE(!why_unsolvable(start, goal, puzzle.rules).empty());
      ++obstacles[obstacle_between(start, solved_boards(goal).front(), graph).value().kind];
    }
  });
  CHECK(rooms.size() == 4);
  CHECK(obstacles.size() == 5);
}

TEST_CASE("the reason says how the walls stop a board", "[walls]") {
  const auto reason = [](std::string_view text) {
    const Board start = parse_board(text);
    return why_unsolvable(start, goal_for(NamedGoal::standard, start));
  };
  CHECK(reason("7 = =/2 = =/1 4 0") ==
        "tile 7 cannot leave its corridor, or pass another tile in it");
  CHECK(reason("2 1 3/4 = 5/6 7 0") ==
        "tiles in a ring can only go round it, and these follow each other as 1, 3, 5, 7, 6, 4, 2, "
        "but in the goal as 1, 2, 3, 5, 7, 6, 4");
  CHECK(reason("2 = 1/= 3 4/5 6 0") ==
        "walls keep the blank from row 1, column 1, so tile 2 cannot leave it");
  CHECK(reason("0 = 1/= 3 4/5 6 2") ==
        "walls keep the blank from its place in the goal, row 3, column 3");
  CHECK(has(reason("= 2 1/3 4 5/6 7 0"), "odd number of exchanges"));
  CHECK(has(reason("8 2 = 3 4/5 6 7 1 0"), "tile 8 cannot leave its ring"));
}

TEST_CASE("a named goal keeps the start's walls and tiles", "[walls]") {
  const auto goal = [](NamedGoal name, std::string_view start) {
    return goal_to_string(goal_for(name, parse_board(start)));
  };
  CHECK(goal(NamedGoal::standard, "7 6 5/4 = 3/2 1 0") == "1 2 3/4 = 5/6 7 0");
  CHECK(goal(NamedGoal::standard, "8 7 6/4 = 3/2 1 0") == "1 2 3/4 = 6/7 8 0");
  CHECK(goal(NamedGoal::standard, "0 7 6/5 4 3/2 1 =") == "1 2 3/4 5 6/7 0 =");
  CHECK(goal(NamedGoal::blank_first, "= 7 6/5 4 3/2 1 0") == "= 0 1/2 3 4/5 6 7");
  CHECK(goal(NamedGoal::spiral, "7 = 6/5 4 3/2 1 0") == "1 = 2/7 0 3/6 5 4");
  CHECK(goal(NamedGoal::row, "7 = 6/5 4 3/2 1 0") == "1 = 2/? ? ?/? ? ?");
  CHECK(goal(NamedGoal::column, "8 = 7/6 5 4/3 1 0") == "1 = ?/4 ? ?/7 ? ?");
  const WrittenGoal column("column");
  CHECK(to_string(column.for_start(column.parse_start("7 = ?/4 1 ?/? ? 0"))) ==
        "1 = ?/4 ? ?/7 ? ?");
}

TEST_CASE("locks leave a smaller puzzle", "[walls]") {
  const Board goal = with_locked(Board::in_order({5, 5}, 24), parse_locks("1-6,11,16,21"));
  CHECK(puzzle_for(goal, Rules::single) == puzzle_for(Board::in_order({4, 4}, 15), Rules::single));
  const Board cut_off = parse_board("1 = 2 3/= = 4 5/6 = 7 0");
  CHECK(puzzle_for(cut_off, Rules::multi) == puzzle_for(Board::in_order({2, 3}, 5), Rules::multi));
}

TEST_CASE("a stored board makes the same moves as its own", "[walls]") {
  for_seeds(300, [&](std::mt19937_64& random) {
    const WalledPuzzle puzzle = random_walled_puzzle(12, random);
    CAPTURE(to_string(puzzle.shape), name_of(puzzle.rules), puzzle.goal);
    const Board goal = alike_board(puzzle.goal, puzzle.shape);
    const Reduction reduction(goal, puzzle.rules);
    const Board stored_goal = reduction.puzzle().goal();
    REQUIRE(puzzle_for(stored_goal, puzzle.rules) == reduction.puzzle());
    Board board = solved_boards(goal).front();
    Board stored = reduction.to_stored(board);
    REQUIRE(is_solved(stored, stored_goal));
    for (int step = 0; step < 20; ++step) {
      const std::vector<Move> moves = legal_moves(stored, stored.blank(), puzzle.rules);
      REQUIRE(moves.size() == legal_moves(board, board.blank(), puzzle.rules).size());
      if (moves.empty()) break;
      const Move move = moves[random() % moves.size()];
      stored.apply(move);
      board.apply(reduction.to_own(Path{move}).front());
      REQUIRE(reduction.to_stored(board) == stored);
      REQUIRE(reduction.to_own(stored) == board);
      REQUIRE(is_solved(stored, stored_goal) == is_solved(board, goal));
    }
  });
}

}  // namespace
}  // namespace tilebase::test
