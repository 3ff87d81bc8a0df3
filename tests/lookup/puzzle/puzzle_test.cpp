#include <algorithm>

#include "lookup/puzzle/rank.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase::test {

TEST_CASE("a bad board names its fault", "[puzzle]") {
  const auto fault = [](Shape shape, const std::vector<Tile>& tiles) {
    return error_of<InputError>([&] { return Board(shape, tiles); });
  };
  CHECK(has(fault({3, 3}, {1, 2, 3, 4, 5, 6, 5, 8, 0}), "tile 5 appears twice and 7 is missing"));
  CHECK(has(fault({2, 2}, {0, 1, 2, 7}), "tile 7 is too large and 3 is missing"));
  CHECK(has(fault({2, 2}, {0, 1, 2}), "has 4 cells, but this one has 3"));
  CHECK(has(fault({1, 4}, {0, 1, 2, 3}), "each side must be 2 to 100"));
  CHECK(has(fault({101, 2}, {}), "each side must be 2 to 100"));
}

TEST_CASE("a move off the board, a cell past it and a goal of another shape are refused",
          "[puzzle]") {
  Board board = parse_board("123/450");
  for (const Move move : {Move{Direction::right},
                          {Direction::down},
                          {Direction::left, 3},
                          {Direction::left, 0},
                          {Direction::up_right},
                          {Direction{8}}}) {
    CHECK_THROWS_AS(board.after(move), InputError);
    CHECK_THROWS_AS(board.apply(move), InputError);
    CHECK_THROWS_AS(board.tile_moved_by(move), InputError);
  }
  CHECK(to_string(board.after({Direction::left, 2})) == "123/045");
  CHECK(board.tile_moved_by({Direction::up_left}) == 2);
  const Path slide{{Direction::up}, {Direction::left, 2}};
  CHECK(to_string(after_path(board, slide, Rules::multi)) == "012/453");
  CHECK(has(error_of<InputError>([&] { after_path(board, slide, Rules::single); }), "move 2 of"));
  CHECK_THROWS_AS(Board::in_order({2, 3}, 6), InputError);
  CHECK_THROWS_AS(Board::in_order({2, 3}, -1), InputError);
  CHECK_THROWS_AS(can_reach(board, parse_board("12/34/50"), Rules::diagonal), InputError);
}

TEST_CASE("the named goals", "[puzzle]") {
  CHECK(to_string(goal_board(NamedGoal::standard, {3, 3})) == "123456780");
  CHECK(to_string(goal_board(NamedGoal::blank_first, {2, 3})) == "012/345");
  CHECK(to_string(goal_board(NamedGoal::spiral, {3, 3})) == "123804765");
  CHECK(to_string(goal_board(NamedGoal::spiral, {4, 4})) ==
        "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
}

TEST_CASE("parity says what a plain search reaches", "[puzzle]") {
  for_seeds(30, [](std::mt19937_64& random) {
    const Shape shape =
        std::array<Shape, 5>{{{2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}}}[random() % 5];
    const Rules rules = all_rules[random() % 3];
    const Board goal = random_board(shape, random);
    const plain::Puzzle reference = searched_plainly(goal, rules);
    for (int trial = 0; trial < 50; ++trial) {
      const Board start = random_board(shape, random);
      REQUIRE(can_reach(start, goal, rules) == (reference.distance(plain_state(start)) >= 0));
    }
  });
}

TEST_CASE("inversions are the pairs out of order", "[puzzle]") {
  for_seeds(30, [](std::mt19937_64& random) {
    const Board board = random_board({between(2, 12, random), between(2, 12, random)}, random);
    std::int64_t pairs = 0;
    for (int cell = 0; cell < board.shape().cells(); ++cell) {
      for (int before = 0; before < cell; ++before) {
        pairs += board[cell] != 0 && board[before] > board[cell] ? 1 : 0;
      }
    }
    REQUIRE(count_inversions(board) == pairs);
  });
}

TEST_CASE("each class of blank cell has one stored puzzle", "[puzzle]") {
  CHECK(puzzles_of({3, 3}, Rules::single).size() == 3);
  CHECK(puzzles_of({2, 7}, Rules::single).size() == 4);
  CHECK(puzzles_of({3, 4}, Rules::multi) == puzzles_of({4, 3}, Rules::multi));
}

TEST_CASE("a reduction carries goals and moves", "[puzzle]") {
  for_seeds(200, [](std::mt19937_64& random) {
    const Shape shape{between(2, 6, random), between(2, 6, random)};
    const Rules rules = all_rules[random() % 3];
    const Board goal = random_board(shape, random);
    const Board start = random_board(shape, random);
    const Reduction reduction(goal, rules);
    REQUIRE(reduction.to_stored(goal) == reduction.puzzle().goal());
    for (const Move move : legal_moves(start, start.blank(), rules)) {
      REQUIRE(reduction.to_stored(start.after(move)) ==
              reduction.to_stored(start).after(reduction.symmetry()(move)));
    }
  });
}

TEST_CASE("ranks follow the layouts, then the orders lexicographically", "[puzzle]") {
  const Rules rules = GENERATE(Rules::single, Rules::diagonal);
  for (const Shape shape : {Shape{2, 2}, {3, 2}, {4, 2}, {3, 3}}) {
    const Puzzle puzzle = puzzles_of(shape, rules).back();
    const Ranking ranking(puzzle);
    Rank expected = 0;
    Rank wrong = 0;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      for (const int parity : {0, 1}) {
        plain::State order = plain::in_order(shape.cells(), 0).substr(1);
        do {
          const Board board = board_of(plain::State(order).insert(cell, 1, 0), shape);
          if (count_inversions(board) % 2 != parity || !can_reach(board, puzzle.goal(), rules)) {
            continue;
          }
          wrong += ranking.rank(pack(board)) != expected || ranking.unrank(expected) != pack(board)
                       ? 1
                       : 0;
          ++expected;
        } while (std::next_permutation(order.begin(), order.end()));
      }
    }
    CHECK(wrong == 0);
    CHECK(expected == ranking.states());
  }
}

TEST_CASE("ranks round-trip above 2^32", "[puzzle]") {
  CHECK(Ranking(corner_puzzle({2, 7})).states() == 43'589'145'600);
  CHECK(Ranking(corner_puzzle({2, 7})).rank(pack(corner_puzzle({2, 7}).goal())) ==
        13 * 3'113'510'400ULL);
  for_seeds(1000, [](std::mt19937_64& random) {
    const Shape shape = std::array<Shape, 4>{{{7, 2}, {5, 3}, {4, 4}, {8, 2}}}[random() % 4];
    const Puzzle puzzle = puzzle_for(random_board(shape, random), all_rules[random() % 3]);
    const Ranking ranking(puzzle);
    const Rank rank = ranking.states() - 1 - random() % (ranking.states() - (Rank{1} << 32));
    const Board board = unpack(ranking.unrank(rank), shape);
    REQUIRE(can_reach(board, puzzle.goal(), puzzle.rules));
    REQUIRE(ranking.rank(pack(board)) == rank);
  });
}

}  // namespace tilebase::test
