#include "lookup/solve/rotate/rotate.hpp"

#include <algorithm>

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

TEST_CASE("rotating refuses a board that cannot reach the goal", "[rotate]") {
  const Board goal = Board::in_order({30, 30}, 899);
  std::vector<Tile> tiles(goal.tiles().begin(), goal.tiles().end());
  std::swap(tiles[0], tiles[1]);
  const Board start(goal.shape(), tiles);
  for (const Rules rules : {Rules::single, Rules::multi}) {
    CHECK(
        has(error_of<InputError>([&] { rotate_into_place(start, goal, rules); }), "cannot reach"));
  }
  require_solves(rotate_into_place(start, goal, Rules::diagonal), start, goal, Rules::diagonal);
  CHECK_THROWS_AS(rotate_into_place(parse_board("123456780"), goal, Rules::single), InputError);
}

}  // namespace tilebase::test
