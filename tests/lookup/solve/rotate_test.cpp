#include "lookup/solve/rotate/rotate.hpp"

#include <algorithm>
#include <future>
#include <numeric>

#include "lookup/solve/rotate/steer.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase::test {
namespace {

Board random_start(const Board& goal, Rules rules, std::mt19937_64& random) {
  for (;;) {
    Board start = random_board(goal.shape(), random);
    if (can_reach(start, goal, rules)) return start;
  }
}

// One in three is two cells thick.
Shape random_shape(int longest, std::mt19937_64& random) {
  const Shape shape{random() % 3 == 0 ? 2 : between(2, longest, random),
                    between(2, longest, random)};
  return random() % 2 == 0 ? shape : shape.transposed();
}

void require_solves(const Path& path, const Board& start, const Board& goal, Rules rules) {
  REQUIRE(replayed(start, path, rules) == goal);
  const auto wasteful = [&](Move one, Move next) {
    return next.direction == opposite(one.direction) ||
           (rules == Rules::multi && next.direction == one.direction);
  };
  REQUIRE(std::adjacent_find(path.begin(), path.end(), wasteful) == path.end());
}

}  // namespace

TEST_CASE("rotating solves any shape, goal and rules", "[rotate]") {
  for_seeds(1500, [](std::mt19937_64& random) {
    const Rules rules = all_rules[random() % 3];
    const Board goal = random_board(random_shape(random() % 8 == 0 ? 20 : 6, random), random);
    const Board start = random_start(goal, rules, random);
    require_solves(rotate_into_place(start, goal, rules), start, goal, rules);
    REQUIRE(rotate_into_place(goal, goal, rules).empty());
    if (rules != Rules::multi) return;
    REQUIRE(rotate_into_place(start, goal, rules).size() <=
            simplified(rotate_into_place(start, goal, Rules::single), rules).size());
  });
}

TEST_CASE("rotating solves the largest and the thinnest boards", "[rotate]") {
  std::mt19937_64 random(1);
  for (const Shape shape : {Shape{100, 100}, {2, 100}, {100, 2}, {100, 3}}) {
    for (const Rules rules : all_rules) {
      CAPTURE(to_string(shape), name_of(rules));
      const Board goal = random_board(shape, random);
      const Board start = random_start(goal, rules, random);
      require_solves(rotate_into_place(start, goal, rules), start, goal, rules);
    }
  }
}

TEST_CASE("a beam of any width, cut off anywhere, leaves a true path", "[rotate]") {
  for_seeds(300, [](std::mt19937_64& random) {
    const Rules rules = all_rules[random() % 3];
    const Board goal = random_board(random_shape(9, random), random);
    const Board start = random_start(goal, rules, random);
    rotation::WorkingBoard board(start, goal, rules);
    rotation::steer(board, {between(1, 12, random), between(0, 2000, random), 9}, Deadline());
    const Board reached = replayed(start, board.path(), rules);
    const Board rest = board.open_board();
    REQUIRE(can_reach(rest, board.open_goal(), rules));
    // What is not yet home on the whole board is just what is not yet home in the open cells.
    const auto astray = [](const Board& one, const Board& wanted) {
      return std::inner_product(one.tiles().begin(), one.tiles().end(), wanted.tiles().begin(), 0,
                                std::plus(), std::not_equal_to());
    };
    REQUIRE(astray(reached, goal) == astray(rest, board.open_goal()));
  });
}

TEST_CASE("shortening solves any shape, goal and rules, and never lengthens", "[rotate]") {
  // How far each search gets depends on the machine. What is required of it does not.
  for_seeds(150, [](std::mt19937_64& random) {
    const Rules rules = all_rules[random() % 3];
    const Board goal = random_board(random_shape(12, random), random);
    const Board start = random_start(goal, rules, random);
    const Path path = shortest_found(start, goal, rules, Deadline(0.004));
    require_solves(path, start, goal, rules);
    REQUIRE(path.size() <= rotate_into_place(start, goal, rules).size());
  });
}

TEST_CASE("shortening is exact up to nine cells", "[rotate]") {
  std::mt19937_64 random(1);
  for (const Shape shape : {Shape{2, 2}, {3, 2}, {2, 4}, {3, 3}}) {
    for (const Rules rules : all_rules) {
      const Board goal = random_board(shape, random);
      const plain::Puzzle reference = searched_plainly(goal, rules);
      for (int count = 0; count < 10; ++count) {
        const Board start = random_start(goal, rules, random);
        const Path path = shortest_found(start, goal, rules, Deadline());
        require_solves(path, start, goal, rules);
        REQUIRE(std::ssize(path) == reference.distance(plain_state(start)));
      }
    }
  }
}

TEST_CASE("with no time limit, shortening is good and the same on every thread", "[rotate]") {
  std::mt19937_64 random(1);
  for (const auto& [side, most_moves] : {std::pair{5, 130}, {10, 1700}}) {
    const Board goal = Board::in_order({side, side}, side * side - 1);
    const Board start = random_start(goal, Rules::single, random);
    const auto solve = [&] { return shortest_found(start, goal, Rules::single, Deadline()); };
    std::future<Path> other = std::async(std::launch::async, solve);
    const Path path = solve();
    require_solves(path, start, goal, Rules::single);
    CHECK(std::ssize(path) <= most_moves);
    CHECK(other.get() == path);
  }
}

TEST_CASE("a big board near its goal gets a short path", "[rotate]") {
  for_seeds(12, [](std::mt19937_64& random) {
    const Rules rules = all_rules[random() % 3];
    const Board goal = random_board({between(10, 40, random), between(10, 40, random)}, random);
    const Board start = scrambled(goal, rules, 6, random);
    const Path path = shortest_found(start, goal, rules, Deadline());
    require_solves(path, start, goal, rules);
    REQUIRE(path.size() <= 6);
  });
}

TEST_CASE("once told to stop, shortening gives the plain path", "[rotate]") {
  std::mt19937_64 random(1);
  const Board goal = random_board({12, 9}, random);
  const Board start = random_start(goal, Rules::single, random);
  const std::atomic<bool> stop = true;
  CHECK(shortest_found(start, goal, Rules::single, Deadline(0, &stop)) ==
        rotate_into_place(start, goal, Rules::single));
}

TEST_CASE("rotating refuses a board that cannot reach the goal", "[rotate]") {
  const Board goal = Board::in_order({30, 30}, 899);
  std::vector<Tile> tiles(goal.tiles().begin(), goal.tiles().end());
  std::swap(tiles[0], tiles[1]);
  const Board start(goal.shape(), tiles);
  for (const Rules rules : {Rules::single, Rules::multi}) {
    CHECK(
        has(error_of<InputError>([&] { rotate_into_place(start, goal, rules); }), "cannot reach"));
    CHECK(has(error_of<InputError>([&] { shortest_found(start, goal, rules, Deadline()); }),
              "cannot reach"));
  }
  require_solves(rotate_into_place(start, goal, Rules::diagonal), start, goal, Rules::diagonal);
  CHECK_THROWS_AS(rotate_into_place(parse_board("123456780"), goal, Rules::single), InputError);
}

}  // namespace tilebase::test
