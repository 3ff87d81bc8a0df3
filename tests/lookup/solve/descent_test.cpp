#include "lookup/solve/descent.hpp"

#include <algorithm>

#include "lookup/notation/move_reader.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::test {
namespace {

// The plain search's first step from each state is the table's, so whole paths agree too.
void check_every_state(const Board& goal, Rules rules) {
  CAPTURE(to_string(goal), name_of(rules));
  const plain::Puzzle reference = searched_plainly(goal, rules);
  const Bytes full_bytes = table_bytes(puzzle_for(goal, rules), Encoding::full);
  const Bytes compact_bytes = table_bytes(puzzle_for(goal, rules), Encoding::compact);
  const Descent full(table_of(full_bytes), goal);
  const Descent compact(table_of(compact_bytes), goal);
  const auto agrees = [&](const plain::State& state) {
    const Board start = board_of(state, goal.shape());
    const int distance = reference.distance(state);
    const std::optional<Path> path = full.path(start);
    if (full.distance(start).value_or(-1) != distance || compact.path(start) != path) return false;
    if (!path) return distance == -1 && !compact.distance(start);
    if (std::ssize(*path) != distance || replayed(start, *path, rules) != goal) return false;
    for (const plain::Step& step : reference.steps(state)) {
      if (reference.distance(step.result) < distance) {
        return step.name == to_string(start, {path->data(), 1}, rules);
      }
    }
    return distance == 0;
  };
  plain::State state = plain::in_order(goal.shape().cells(), 0);
  while (agrees(state)) {
    if (!std::next_permutation(state.begin(), state.end())) {
      SUCCEED();
      return;
    }
  }
  FAIL("they differ on " << to_string(board_of(state, goal.shape())));
}

void check_every_blank_cell(Shape shape, Rules rules) {
  std::mt19937_64 random(1);
  for (int cell = 0; cell < shape.cells(); ++cell) {
    Board goal = random_board(shape, random);
    while (goal.blank() != cell) goal = random_board(shape, random);
    check_every_state(goal, rules);
  }
}

std::string solution(const std::string& start, const std::string& goal,
                     const std::string& order = "LURD") {
  const Solver solver(parse_board(goal), shipped(), {.order = parse_order(order)});
  return to_string(parse_board(start), solver.path(parse_board(start)).value());
}

}  // namespace

TEST_CASE("every 3x3 state, for every blank cell of the goal, in both layouts", "[solve]") {
  check_every_blank_cell({3, 3}, Rules::single);
}

TEST_CASE("every state of the smaller boards, either way round, under every rule", "[solve]") {
  for (const Shape shape : {Shape{2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}}) {
    for (const Rules rules : all_rules) check_every_blank_cell(shape, rules);
  }
}

TEST_CASE("every 3x3 state under the other rules, and every 2x5 state", "[.slow]") {
  check_every_blank_cell({3, 3}, Rules::multi);
  check_every_blank_cell({3, 3}, Rules::diagonal);
  check_every_state(parse_board("73104/29586"), Rules::single);
}

TEST_CASE("the classic examples", "[solve]") {
  CHECK(solution("283104765", "123804765") == "ULDR");
  CHECK(solution("283164705", "123804765") == "UULDR");
  CHECK(solution("867254301", "123456780").size() == 31);
  CHECK(solution("647850321", "123456780").size() == 31);
}

TEST_CASE("the path is the first in the order, and the list of all is sorted by it", "[solve]") {
  for_seeds(50, [](std::mt19937_64& random) {
    std::string order = "LURD";
    std::shuffle(order.begin(), order.end(), random);
    const Board goal = random_board({3, 3}, random);
    const Board start = scrambled(goal, Rules::single, 300, random);
    const Solver solver(goal, shipped(), {.order = parse_order(order)});
    std::vector<std::string> keys;
    std::vector<Path> paths;
    for_each_optimal_path(solver, start, [&](const Path& path) {
      REQUIRE(replayed(start, path, Rules::single) == goal);
      paths.push_back(path);
      for (char& letter : keys.emplace_back(to_string(start, path))) {
        letter = static_cast<char>(order.find(letter));
      }
    });
    REQUIRE(paths.size() == count_optimal_paths(solver, start));
    REQUIRE(std::adjacent_find(keys.begin(), keys.end(), std::greater_equal<>()) == keys.end());
    REQUIRE(paths.front() == solver.path(start));
  });
}

TEST_CASE("the published numbers of optimal paths", "[solve]") {
  const Solver solver(parse_board("123456780"), shipped());
  CHECK(count_optimal_paths(solver, parse_board("867254301")) == 40);
  CHECK(count_optimal_paths(solver, parse_board("647850321")) == 40);
  std::uint64_t total = 0;
  std::uint64_t most = 0;
  plain::State state = plain::in_order(9, 0);
  do {
    const std::uint64_t paths = count_optimal_paths(solver, board_of(state, {3, 3}));
    total += paths;
    most = std::max(most, paths);
  } while (std::next_permutation(state.begin(), state.end()));
  CHECK(total - 1 == 500'880);
  CHECK(most == 64);
}

TEST_CASE("hints are every legal move, best first", "[solve]") {
  for (const Rules rules : all_rules) {
    const Board goal = parse_board("123804765");
    const plain::Puzzle reference = searched_plainly(goal, rules);
    const Solver solver(goal, shipped(), {rules});
    for_seeds(50, [&](std::mt19937_64& random) {
      const Board start = scrambled(goal, rules, 41, random);
      const std::vector<Hint> found = hints(solver, start);
      REQUIRE(found.size() == reference.steps(plain_state(start)).size());
      int least = 0;
      for (const Hint& hint : found) {
        REQUIRE(hint.distance == reference.distance(plain_state(start.after(hint.move))));
        REQUIRE(hint.distance >= std::exchange(least, hint.distance));
      }
    });
  }
}

TEST_CASE("a table for another goal, or a start of another shape, is refused", "[solve]") {
  const auto table = shipped().find(corner_puzzle({3, 3}));
  CHECK_THROWS_AS(Descent(table, parse_board("123804765")), InputError);
  CHECK_THROWS_AS(Descent(table, parse_board("123456780")).path(parse_board("123/450")),
                  InputError);
}

}  // namespace tilebase::test
