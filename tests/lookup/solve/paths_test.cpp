#include "tilebase/lookup/paths.hpp"

#include <algorithm>

#include "tests/support/goal_helpers.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"

namespace tilebase::test {
namespace {

using Boards = std::vector<std::string>;

// Every way on from the last board that repeats none, with no pruning.
void try_every_walk(const plain::GoalSearch& puzzle, Boards& walk, int left,
                    std::vector<Boards>& found) {
  if (puzzle.distance(walk.back()) == 0) return found.push_back(walk);
  for (const std::string& next : puzzle.neighbours(walk.back())) {
    if (left == 0 || std::ranges::count(walk, next) > 0) continue;
    walk.push_back(next);
    try_every_walk(puzzle, walk, left - 1, found);
    walk.pop_back();
  }
}

}  // namespace

TEST_CASE("the paths within some moves, and the hints, are those of brute force", "[solve]") {
  std::size_t longer = 0;
  for_seeds(150, [&](std::mt19937_64& random) {
    WalledPuzzle drawn = random_walled_puzzle(7, random);
    if (random() % 2 == 0) drawn = {{2, 3}, drawn.rules, random() % 2 == 0 ? "123450" : "12????"};
    const auto& [shape, rules, text] = drawn;
    const plain::GoalSearch puzzle = searched_plainly(text, shape, rules);
    const int longest = rules == Rules::single ? 16 : 6;
    Boards starts;
    for (const auto& [board, distance] : puzzle.distances) {
      if (distance < longest) starts.push_back(board);
    }
    std::ranges::sort(starts);
    Boards walk{starts[random() % starts.size()]};
    const int distance = puzzle.distance(walk.front());
    const int within = between(0, longest - distance, random);
    CAPTURE(text, name_of(rules), walk.front(), within);
    std::vector<Boards> expected;
    try_every_walk(puzzle, walk, distance + within, expected);
    std::ranges::stable_sort(expected, {}, &Boards::size);

    const Solver solver(alike_board(text, shape), shipped(),
                        {.rules = rules, .time_limit = 0, .threads = 1});
    const Board start = alike_board(walk.front(), shape);
    std::size_t listed = 0;
    for_each_path(solver, start, within, [&](const Path& path) {
      const Boards& boards = expected.at(listed++);
      REQUIRE(path.size() + 1 == boards.size());
      Board board = start;
      for (std::size_t at = 0; at < path.size(); ++at)
        REQUIRE((board = board.after(path[at])) == alike_board(boards[at + 1], start.shape()));
      longer += std::ssize(path) > distance ? 1 : 0;
    });
    REQUIRE((listed == expected.size() && count_paths(solver, start, within) == listed));

    std::vector<int> after;
    for (const std::string& next : puzzle.neighbours(walk.front()))
      after.push_back(puzzle.distance(next));
    std::ranges::sort(after);
    REQUIRE(std::ranges::equal(hints(solver, start), after, {}, &Hint::distance));
  });
  CHECK(longer > 100);
}

TEST_CASE("a count of near paths ends: with the paths, at its limit, or in time", "[solve]") {
  // The 12 boards of 2x2 are a ring, so there are two ways round.
  const Solver ring(parse_board("12/30"), shipped());
  CHECK(count_paths(ring, parse_board("01/32"), 7) == 1);
  CHECK(count_paths(ring, parse_board("01/32"), max_within) == 2);
  CHECK(count_paths(ring, parse_board("21/30"), 5) == 0);
  CHECK_THROWS_AS(count_paths(ring, parse_board("01/32"), max_within + 1), InputError);
  CHECK_THROWS_AS(count_paths(ring, parse_board("01/32"), -1), InputError);
  const Solver hurried(parse_board("123456780"), shipped(), {.time_limit = 0.01});
  CHECK_THROWS_AS(count_paths(hurried, parse_board("867254301"), 100), OutOfReach);
}

}  // namespace tilebase::test
