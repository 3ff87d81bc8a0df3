// The beam, the paths that it shortens, and the searches among walls.
#include "lookup/solve/beam/beam.hpp"

#include <algorithm>

#include "lookup/solve/beam/shortener.hpp"
#include "lookup/solve/rotate/rotate.hpp"
#include "lookup/solve/stretches.hpp"
#include "tests/support/goal_helpers.hpp"
#include "tests/support/property.hpp"
#include "tilebase/gen/generate.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::test {
namespace {

// A small puzzle of any kind, and a start that reaches its goal.
struct WalledCase {
  explicit WalledCase(std::mt19937_64& random)
      : puzzle(random_walled_puzzle(7, random)),
        goal(alike_board(puzzle.goal, puzzle.shape)),
        reference(searched_plainly(puzzle.goal, puzzle.shape, puzzle.rules)),
        text(std::next(reference.distances.begin(),
                       static_cast<std::ptrdiff_t>(random() % reference.distances.size()))
                 ->first),
        start(alike_board(text, puzzle.shape)) {}

  WalledPuzzle puzzle;
  Board goal;
  plain::GoalSearch reference;
  std::string text;
  Board start;
};

// With walls, alike tiles or unnamed ones, or none of them.
Board goal_of_any_kind(Shape shape, std::mt19937_64& random) {
  const Board ordinary = random_board(shape, random);
  std::vector<Tile> tiles(ordinary.tiles().begin(), ordinary.tiles().end());
  for (const Tile other : {wall_tile, any_tile, Tile{1}}) {
    for (int left = random() % 2 == 0 ? between(1, shape.cells() / 4, random) : 0; left > 0;
         --left) {
      Tile& tile = tiles[random() % tiles.size()];
      if (tile != blank_tile) tile = other;
    }
  }
  return Board::with_alike(shape, tiles);
}

// A random walk from the goal, backwards.
std::pair<Board, Path> walked_from(Board board, Rules rules, int moves, std::mt19937_64& random) {
  Path walk;
  for (; moves > 0; --moves) {
    const std::vector<Move> legal = legal_moves(board, board.blank(), rules);
    if (legal.empty()) break;
    board.apply(walk.emplace_back(legal[random() % legal.size()]));
  }
  return {board, inverted(walk)};
}

Board solvable_start(const Board& goal, std::mt19937_64& random) {
  for (;;) {
    Board start = random_board(goal.shape(), random);
    if (can_reach(start, goal, Rules::single)) return start;
  }
}

}  // namespace

TEST_CASE("a beam that has room for every board finds a shortest path", "[beam]") {
  for_seeds(300, [](std::mt19937_64& random) {
    const WalledCase small(random);
    const Rules rules = small.puzzle.rules;
    CAPTURE(small.puzzle.goal, small.text, to_string(small.puzzle.shape), name_of(rules));
    const int distance = small.reference.distance(small.text);
    const beam::Outcome found =
        beam::search(small.start, small.goal, rules, 40'000, 999, Deadline());
    REQUIRE(found.is_solved);
    REQUIRE(is_solved(after_path(small.start, found.path, rules), small.goal));
    // It may have been stuck, and then it took boards for one that were not.
    if (found.kept_all) REQUIRE(std::ssize(found.path) == distance);
    const Solution best =
        Solver(small.goal, shipped(), {.rules = rules, .width = 1000}).solve(small.start).value();
    REQUIRE((best.length() == distance && best.lower_bound <= distance));
  });
}

TEST_CASE("the optimal search among walls gives the first path of the plain one", "[beam]") {
  for_seeds(500, [](std::mt19937_64& random) {
    const WalledCase small(random);
    const Rules rules = small.puzzle.rules;
    CAPTURE(small.puzzle.goal, small.text, to_string(small.puzzle.shape), name_of(rules));
    const Solver solver(small.goal, shipped(), {.rules = rules, .time_limit = 0});
    std::string text = small.text;
    Board board = small.start;
    const Path path = solver.path(small.start).value();
    for (const Move move : path) {
      const int nearer = small.reference.distance(text) - 1;
      const std::vector<std::string> next = small.reference.neighbours(text);
      const auto first = std::ranges::find(
          next, nearer, [&](const std::string& each) { return small.reference.distance(each); });
      REQUIRE(first != next.end());
      board.apply(move);
      REQUIRE(board == alike_board(text = *first, small.puzzle.shape));
    }
    REQUIRE(small.reference.distance(text) == 0);
  });
}

TEST_CASE("a beam of any width, cut off anywhere, leaves a true path", "[beam]") {
  for_seeds(150, [](std::mt19937_64& random) {
    const Rules rules = all_rules[random() % 3];
    const Board goal = goal_of_any_kind({between(2, 7, random), between(2, 7, random)}, random);
    const Board start = walked_from(goal, rules, 2000, random).first;
    CAPTURE(to_string(start), to_string(goal), name_of(rules));
    const int most = between(0, 200, random);
    const beam::Outcome found =
        beam::search(start, goal, rules, between(1, 12, random), most, Deadline());
    REQUIRE(std::ssize(found.path) <= most);
    REQUIRE(is_solved(after_path(start, found.path, rules), goal) == found.is_solved);
  });
}

TEST_CASE("the narrowest beam finds its way out of every stall on a rectangle", "[beam]") {
  for_seeds(30, [](std::mt19937_64& random) {
    const Board goal = random_board({between(2, 8, random), between(2, 8, random)}, random);
    const Board start = solvable_start(goal, random);
    CAPTURE(to_string(start), to_string(goal));
    CHECK(beam::search(start, goal, Rules::single, 1, 100'000, Deadline()).is_solved);
  });
}

TEST_CASE("improving keeps the moves that it does not say it replaced", "[beam]") {
  for_seeds(60, [](std::mt19937_64& random) {
    const Rules rules = all_rules[random() % 3];
    const Board goal = goal_of_any_kind({between(2, 6, random), between(2, 6, random)}, random);
    const auto [start, known] = walked_from(goal, rules, between(0, 300, random), random);
    CAPTURE(to_string(start), to_string(goal), name_of(rules));
    SolverOptions options{.rules = rules, .time_limit = 0.01};
    if (random() % 2 == 0) options = {.rules = rules, .width = between(1, 20, random)};
    const Improvement better = Solver(goal, shipped(), options).improve(start, known);
    REQUIRE(is_solved(after_path(start, better.path, rules), goal));
    REQUIRE(better.length() <= std::ssize(simplified(known, rules)));
    REQUIRE(better.lower_bound <= better.length());
    int last = 0;
    for (const Replacement& each : better.replaced) {
      REQUIRE((each.first > last && std::ssize(each.moves) <= each.last - each.first));
      last = each.last;
      REQUIRE(is_solved(after_path(start, with_replaced(known, {each}), rules), goal));
    }
    REQUIRE(with_replaced(known, better.replaced) == better.path);
  });
}

TEST_CASE("improving finds one detour in a long path", "[beam]") {
  const int side = GENERATE(3, 4, 12);
  const Board goal = goal_board(NamedGoal::standard, {side, side});
  // Each move takes another tile a step from home, so the way back is the shortest.
  Path away(side - 1, {Direction::left});
  away.insert(away.end(), side - 1, {Direction::up});
  away.insert(away.end(), side - 1, {Direction::right});
  const Board start = after_path(goal, away, Rules::single);
  Path known = inverted(away);
  // Three turns round a square change nothing.
  for (int turn = 0; turn < 3; ++turn) {
    known.insert(known.begin() + 1,
                 {{Direction::down}, {Direction::right}, {Direction::up}, {Direction::left}});
  }
  const Improvement better = Solver(goal, shipped()).improve(start, known);
  CHECK((better.path == inverted(away) && better.is_optimal()));
  REQUIRE(better.replaced.size() == 1);
  const Replacement& cut = better.replaced.front();
  CHECK((cut.first <= 2 && cut.last == cut.first + 11 && cut.moves.empty()));
}

TEST_CASE("a width gives the same path on any threads, whatever tables there are", "[beam]") {
  std::mt19937_64 random(1);
  for (const auto& [side, most_moves] : {std::pair{5, 125}, {10, 1300}}) {
    const Board goal = goal_board(NamedGoal::standard, {side, side});
    const Board start = solvable_start(goal, random);
    const Solution one = Solver(goal, shipped(), {.threads = 1, .width = 70}).solve(start).value();
    const Solution many = Solver(goal, shipped(), {.threads = 3, .width = 70}).solve(start).value();
    CHECK((replayed(start, one.path, Rules::single) == goal && one.length() <= most_moves));
    CHECK((many.path == one.path && many.stats.expanded == one.stats.expanded));
  }
  const Solver small(goal_board(NamedGoal::standard, {3, 3}), shipped(), {.width = 1});
  const Board hardest = parse_board("867254301");
  CHECK(small.solve(hardest).value().stats.heuristic == "linear-conflict");
  CHECK(small.path(hardest).value().size() == 31);
  CHECK_THROWS_AS(Solver(small.goal(), shipped(), {.width = 0}), InputError);
}

TEST_CASE("a big board near its goal gets a short path", "[beam]") {
  for_seeds(12, [](std::mt19937_64& random) {
    const Rules rules = all_rules[random() % 3];
    const Board goal = random_board({between(10, 40, random), between(10, 40, random)}, random);
    const Board start = scrambled(goal, rules, 6, random);
    beam::Shortener shortener(start, goal, rules, rotate_into_place(start, goal, rules), 1);
    shortener.shorten(beam::Shortener::Reach::whole, 64, 0, Deadline());
    REQUIRE((replayed(start, shortener.path(), rules) == goal && shortener.path().size() <= 6));
  });
}

TEST_CASE("once told to stop, a solver gives the path of last resort", "[beam]") {
  std::mt19937_64 random(1);
  const Board goal = random_board({12, 9}, random);
  const Board start = solvable_start(goal, random);
  const std::atomic<bool> stop = true;
  CHECK(Solver(goal, shipped(), {.stop = &stop, .width = 100}).solve(start).value().path ==
        rotate_into_place(start, goal, Rules::single));
}

TEST_CASE("chosen pattern databases are made, and serve the part that locks leave", "[beam]") {
  unsetenv("TILEBASE_GENERATE");
  const Scratch folder;
  const Catalog catalog({.folder = folder.path(), .provider = generating_provider()});
  std::vector<Tile> locks;
  for (Tile tile = 1; tile < 49; ++tile) {
    if (tile <= 28 || (tile - 1) % 7 < 4) locks.push_back(tile);
  }
  const Board goal = with_locked(goal_board(NamedGoal::standard, {7, 7}), locks);
  const Solver searching(goal, catalog, {.patterns = "33-40/41-48"});
  CHECK(folder.names().size() == 2);
  for_seeds(10, [&](std::mt19937_64& random) {
    const Board start = walked_from(goal, Rules::single, 500, random).first;
    const Solution found = searching.solve(start).value();
    const Solution stored = Solver(goal, shipped()).solve(start).value();
    CHECK(found.path == stored.path);
    CHECK(found.stats.heuristic == "patterns 33,34,35,40/41,42,47,48");
    CHECK((stored.stats.heuristic == "table" && stored.stats.expanded == 0));
  });
  CHECK(has(error_of<TableError>([&] { Solver(goal, shipped(), {.patterns = "2-6"}); }),
            "patterns 2-6"));
}

TEST_CASE("the rounds of a search add up, and do not depend on its threads", "[beam]") {
  const Board goal = goal_board(NamedGoal::standard, {4, 4});
  const Board start = parse_board("3 2 4 8/11 6 0 10/1 9 12 15/14 5 13 7");
  const auto stats_on = [&](int threads) {
    return Solver(goal, shipped(), {.time_limit = 0, .threads = threads})
        .solve(start)
        .value()
        .stats;
  };
  const SearchStats one = stats_on(1);
  const SearchStats many = stats_on(3);
  REQUIRE(many.iterations.size() == one.iterations.size());
  std::uint64_t expanded = 0;
  for (std::size_t at = 0; at < one.iterations.size(); ++at) {
    CHECK(one.iterations[at].bound == one.estimate + 2.0 * at);
    if (at + 1 < one.iterations.size())
      CHECK(many.iterations[at].generated == one.iterations[at].generated);
    expanded += one.iterations[at].expanded;
  }
  CHECK((one.iterations.back().bound == 39 && one.expanded == expanded));
  CHECK(one.generated > one.expanded);
}

}  // namespace tilebase::test
