// The searches and the path of last resort, for goals that are sets of boards.
#include "lookup/puzzle/heuristic.hpp"
#include "lookup/solve/ida/heuristics.hpp"
#include "lookup/solve/ida/ida_star.hpp"
#include "lookup/solve/rotate/rotate.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tests/support/property.hpp"
#include "tilebase/lookup/grade.hpp"
#include "tilebase/lookup/search.hpp"

namespace tilebase::test {
namespace {

struct SmallCase {
  explicit SmallCase(std::mt19937_64& random)
      : shape(std::array<Shape, 4>{{{2, 2}, {2, 3}, {3, 2}, {2, 3}}}[random() % 4]),
        rules(all_rules[random() % 3]),
        text(random_goal(shape, between(0, shape.cells() - 1, random), random)),
        goal(alike_board(text, shape)),
        reference(searched_plainly(text, shape, rules)) {}

  std::string any_start(std::mt19937_64& random) const {
    const std::vector<std::string> boards = reference.all_boards();
    return boards[random() % boards.size()];
  }

  std::uint64_t paths_from(const std::string& board) const {
    std::uint64_t paths = reference.distance(board) == 0 ? 1 : 0;
    for (const std::string& next : reference.neighbours(board)) {
      if (reference.distance(next) == reference.distance(board) - 1) paths += paths_from(next);
    }
    return paths;
  }

  Shape shape;
  Rules rules;
  std::string text;
  Board goal;
  plain::GoalSearch reference;
};

Board shuffled(const Board& goal, std::mt19937_64& random) {
  std::vector<Tile> tiles(goal.tiles().begin(), goal.tiles().end());
  std::shuffle(tiles.begin(), tiles.end(), random);
  return Board::with_alike(goal.shape(), tiles);
}

}  // namespace

TEST_CASE("the estimates for a set of boards are consistent, and 0 only within it", "[search]") {
  for_seeds(120, [](std::mt19937_64& random) {
    const SmallCase small(random);
    const auto heuristic = static_cast<Heuristic>(random() % static_cast<int>(Heuristic::patterns));
    CAPTURE(small.text, to_string(small.shape), name_of(small.rules), name_of(heuristic));
    const Estimator estimator(small.goal, small.rules, heuristic);
    int faults = 0;
    for (const auto& [text, distance] : small.reference.distances) {
      const Board board = alike_board(text, small.shape);
      const double own = estimator.value(board);
      faults += (own == 0) != (distance == 0) ? 1 : 0;
      if (!is_admissible(heuristic)) continue;
      for (const Move move : legal_moves(board, board.blank(), small.rules)) {
        Board next = board;
        Estimator::Steps steps = estimator.measure(board);
        estimator.apply(move, next, steps);
        const double after = estimator.value(next.tiles(), steps);
        faults += after != estimator.value(next) || own > after + 1.00001 ? 1 : 0;
      }
    }
    REQUIRE(faults == 0);
  });
}

TEST_CASE("every search for a set of boards agrees with the plain one", "[search]") {
  for_seeds(300, [](std::mt19937_64& random) {
    const SmallCase small(random);
    const std::string text = small.any_start(random);
    const Board start = alike_board(text, small.shape);
    const int distance = small.reference.distance(text);
    SearchOptions options{static_cast<Method>(random() % method_names.size()),
                          static_cast<Heuristic>(random() % static_cast<int>(Heuristic::patterns)),
                          small.rules};
    if (has_frontier(options.method)) options.goal_test = static_cast<GoalTest>(random() % 2);
    CAPTURE(small.text, text, name_of(small.rules), name_of(options.method, options.heuristic));
    const SearchResult result = search(start, small.goal, options);
    REQUIRE(result.solvable == (distance >= 0));
    if (distance < 0) return;
    REQUIRE(is_solved(after_path(start, result.path.value(), small.rules), small.goal));
    if (result.optimal) REQUIRE(std::ssize(result.path.value()) == distance);

    const SolverOptions solving{small.rules};
    const auto heuristic = ida::conflict_heuristic(small.goal, small.rules, default_order);
    const Path proven = ida::ida_star(*heuristic, start, solving, 99, Deadline()).path.value();
    REQUIRE(std::ssize(proven) == distance);
    REQUIRE(is_solved(after_path(start, proven, small.rules), small.goal));
  });
}

TEST_CASE("hints, counts and grades for a set of boards agree with the plain search", "[grade]") {
  for_seeds(80, [](std::mt19937_64& random) {
    const SmallCase small(random);
    const std::string text = small.any_start(random);
    if (small.reference.distance(text) < 0) return;
    CAPTURE(small.text, text, name_of(small.rules));
    const Board start = alike_board(text, small.shape);
    const Solver solver(small.goal, shipped(), {small.rules});
    REQUIRE(count_optimal_paths(solver, start) == small.paths_from(text));
    const std::vector<Move> moves = legal_moves(start, start.blank(), small.rules);
    for (const Hint& hint : hints(solver, start)) {
      const auto at = std::ranges::find(moves, hint.move) - moves.begin();
      REQUIRE(hint.distance == small.reference.distance(small.reference.neighbours(text)[at]));
    }
    const Path path = rotate_into_place(start, small.goal, small.rules);
    for (const Convention convention : {Convention::blank, Convention::boards}) {
      const Grade given = grade(solver, start, to_string(start, path, small.rules, {convention}));
      REQUIRE(given.excess() == std::ssize(path) - small.reference.distance(text));
    }
  });
}

TEST_CASE("rotating reaches any set of boards, and stops there", "[rotate]") {
  for_seeds(600, [](std::mt19937_64& random) {
    const Shape shape{between(2, 7, random), between(2, 7, random)};
    const Rules rules = all_rules[random() % 3];
    // From one pair of alike tiles to all of them, by copying or unnaming tiles.
    const Board ordinary = random_board(shape, random);
    std::vector<Tile> tiles(ordinary.tiles().begin(), ordinary.tiles().end());
    for (int left = random() % 2 == 0 ? 2 : between(1, 60, random); left > 0; --left) {
      Tile& tile = tiles[random() % tiles.size()];
      const Tile other = tiles[random() % tiles.size()];
      tile = tile == blank_tile || other == blank_tile || random() % 2 == 0 ? any_tile : other;
      if (std::ranges::count(tiles, any_tile) + std::ranges::count(tiles, blank_tile) == 0)
        tile = any_tile;
    }
    const Board goal = Board::with_alike(shape, tiles);
    const Board start = shuffled(goal, random);
    if (!can_reach(start, goal, rules)) return;
    CAPTURE(to_string(start), to_string(goal), name_of(rules));
    const Path plain = rotate_into_place(start, goal, rules);
    Board board = start;
    bool stopped_late = false;
    for (const Move move : plain) {
      stopped_late |= is_solved(board, goal);
      board = after_path(board, {&move, 1}, rules);
    }
    REQUIRE((is_solved(board, goal) && (!stopped_late || goal.is_ordinary())));
    if (random() % 10 != 0) return;
    const Path shorter =
        Solver(goal, shipped(), {.rules = rules, .width = 10}).solve(start).value().path;
    REQUIRE((is_solved(after_path(start, shorter, rules), goal) && shorter.size() <= plain.size()));
  });
}

TEST_CASE("a line of a large board costs only its own tiles' journeys", "[rotate]") {
  std::mt19937_64 random(1);
  const Board start = random_board({30, 30}, random);
  for (const NamedGoal name : {NamedGoal::row, NamedGoal::column}) {
    const Board goal = goal_board(name, start.shape());
    const Path path = rotate_into_place(start, goal, Rules::single);
    CHECK(is_solved(after_path(start, path, Rules::single), goal));
    // A step takes at most five moves, and one more to fetch the tile.
    CHECK(std::ssize(path) < 6 * Estimator(goal, Rules::single, Heuristic::manhattan)(start));
  }
}

}  // namespace tilebase::test
