// The solver where there is no whole table.
#include <algorithm>
#include <climits>

#include "lookup/notation/move_reader.hpp"
#include "lookup/notation/partition.hpp"
#include "lookup/solve/ida/heuristics.hpp"
#include "lookup/solve/ida/ida_star.hpp"
#include "lookup/table/table_folders.hpp"
#include "tests/support/helpers.hpp"
#include "tests/support/property.hpp"
#include "tilebase/gen/generate.hpp"
#include "tilebase/lookup/board.hpp"
#include "tilebase/lookup/grade.hpp"
#include "tilebase/lookup/solver.hpp"

namespace tilebase::test {
namespace {

const std::atomic<bool> at_once = true;

void make_patterns(const Board& goal, const char* partition, const Scratch& folder) {
  const Puzzle puzzle = puzzle_for(goal, Rules::single);
  Job job;
  for (const CellSet pattern :
       partition != nullptr ? parse_partition(partition, goal) : default_partition(puzzle)) {
    generate_pattern(puzzle, pattern, folder / pattern_file_name(puzzle, pattern), job);
  }
}

Board solvable_board(const Board& goal, Rules rules, std::mt19937_64& random) {
  for (;;) {
    Board board = random_board(goal.shape(), random);
    if (can_reach(board, goal, rules)) return board;
  }
}

MoveOrder random_order(std::mt19937_64& random) {
  MoveOrder order = default_order;
  std::shuffle(order.begin(), order.begin() + 4, random);
  return order;
}

// The heuristic must give the very path that the table does.
void check_heuristic(const ida::Heuristic& heuristic, const Solver& table, int boards,
                     std::mt19937_64& random) {
  const SolverOptions settings{
      table.options().rules, table.options().order, {}, between(1, 3, random)};
  for (; boards > 0; --boards) {
    const Board start = solvable_board(table.goal(), settings.rules, random);
    CAPTURE(to_string(start), to_string(table.goal()));
    CHECK(ida::ida_star(heuristic, start, settings, 255, Deadline()).path == table.path(start));
  }
}

void check_patterns(const Board& goal, const char* partition, const Catalog& whole,
                    std::mt19937_64& random) {
  const Scratch folder;
  make_patterns(goal, partition, folder);
  const auto tables = TableFolders({folder.path()}).find_patterns(puzzle_for(goal, Rules::single));
  const MoveOrder order = random_order(random);
  check_heuristic(*ida::pattern_heuristic({tables}, goal, order),
                  Solver(goal, whole, {.order = order}), 20, random);
}

void check_published(const std::string& name, NamedGoal goal_name, Shape shape) {
  const Scratch folder;
  const Board goal = goal_board(goal_name, shape);
  make_patterns(goal, nullptr, folder);
  const Solver solver(goal, Catalog({folder.path()}), {.time_limit = 0});
  REQUIRE(solver.has_patterns());
  for (const auto& [start, distance] : published_boards(name)) {
    const Path path = solver.path(start).value();
    CHECK(std::ssize(path) == distance);
    CHECK(replayed(start, path, Rules::single) == goal);
  }
}

}  // namespace

TEST_CASE("pattern search gives the table's path, for any goal and order", "[patterns]") {
  for_seeds(24, [](std::mt19937_64& random) {
    const std::array partitions{"4-4", "2-6", "2-3-3", "2-2-2-2"};
    check_patterns(random_board({3, 3}, random), partitions[random() % 4], shipped(), random);
    check_patterns(random_board({2, 4}, random), nullptr, shipped(), random);
  });
}

TEST_CASE("a choice among partitions gives the table's path", "[patterns]") {
  const Board goal = goal_board(NamedGoal::standard, {3, 3});
  const Scratch folder;
  TableFolders folders({folder.path()});
  PatternSets sets;
  for (const char* partition : {"2-2-2-2", "1,4/2,5/3,6/7,8", "1,8/2,7/3,4/5,6"}) {
    make_patterns(goal, partition, folder);
    sets.push_back(
        folders.find_patterns(puzzle_for(goal, Rules::single), parse_partition(partition, goal)));
  }
  const auto several = ida::pattern_heuristic(sets, goal, default_order);
  std::mt19937_64 random(1);
  check_heuristic(*several, Solver(goal, shipped()), 20, random);

  const auto nodes_to_refute = [&](const ida::Heuristic& heuristic) {
    const ida::Progress found =
        ida::ida_star(heuristic, parse_board("867254301"), {}, 29, Deadline());
    return found.stats.iterations.back().expanded;
  };
  const auto one = ida::pattern_heuristic({sets.front()}, goal, default_order);
  CHECK(nodes_to_refute(*several) < nodes_to_refute(*one));
}

TEST_CASE("weighted rounds find only optimal paths, and on most boards", "[patterns]") {
  const Board goal = goal_board(NamedGoal::standard, {3, 3});
  const Scratch folder;
  make_patterns(goal, "2-3-3", folder);
  const auto tables = TableFolders({folder.path()}).find_patterns(puzzle_for(goal, Rules::single));
  const auto heuristic = GENERATE(true, false)
                             ? ida::pattern_heuristic({tables}, goal, default_order)
                             : ida::conflict_heuristic(goal, Rules::single, default_order);
  const Solver table(goal, shipped());
  const auto weighted = [&](const Board& start, ida::Progress& so_far, int threads) {
    return ida::weighted_rounds(*heuristic, start, {.threads = threads}, Deadline(), so_far,
                                UINT64_MAX);
  };
  std::mt19937_64 random(1);
  constexpr int boards = 50;
  int found = 0;
  for (int board = 0; board < boards; ++board) {
    const Board start = solvable_board(goal, Rules::single, random);
    CAPTURE(to_string(start));
    const int distance = table.distance(start).value();
    ida::Progress too_short{distance - 2};
    CHECK_FALSE(weighted(start, too_short, 1));

    ida::Progress exact{distance};
    const std::optional<Path> path = weighted(start, exact, 1);
    CHECK(weighted(start, exact, 3) == path);
    if (!path) continue;
    ++found;
    CHECK(std::ssize(*path) == distance);
    CHECK(replayed(start, *path, Rules::single) == goal);
  }
  CHECK(2 * found > boards);
}

TEST_CASE("the extra partitions of 5x5 are valid, and add nineteen patterns", "[patterns]") {
  const Board goal = goal_board(NamedGoal::blank_first, {5, 5});
  const Puzzle puzzle = puzzle_for(goal, Rules::single);
  for (const Partition& partition : extra_partitions(puzzle))
    CHECK_NOTHROW(require_valid(puzzle, partition));
  CHECK(patterns_named("extra", goal, Rules::single).size() == 19);
  CHECK_THROWS_AS(patterns_named("extra", goal_board(NamedGoal::spiral, {5, 5}), Rules::single),
                  InputError);
}

TEST_CASE("a long proof earns the extra patterns, and skips its last round", "[.slow]") {
  unsetenv("TILEBASE_GENERATE");
  const Scratch folder;
  const Catalog catalog({.folder = folder.path(), .provider = generating_provider()});
  const Board goal = goal_board(NamedGoal::blank_first, {5, 5});
  // Korf and Felner's first.
  const Board start =
      parse_board("14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13");
  const Solution found = Solver(goal, catalog, {.time_limit = 0}).solve(start).value();
  CHECK((found.lower_bound == 95 && found.is_optimal() && found.may_be_out_of_order));
  CHECK(replayed(start, found.path, Rules::single) == goal);
  CHECK((found.stats.iterations.back().bound == 93 && has(found.stats.heuristic, " and ")));
  CHECK(folder.names().size() == 23);
}

TEST_CASE("a beam comes within 3% of the optimum on 5x5", "[.slow]") {
  const Solver solver(goal_board(NamedGoal::standard, {5, 5}), shipped(), {.width = 5000});
  int found = 0;
  int optimal = 0;
  for (const auto& [start, distance] : published_boards("deepcubea-5x5")) {
    const Solution solution = solver.solve(start).value();
    CHECK(replayed(start, solution.path, Rules::single) == solver.goal());
    found += solution.length();
    optimal += distance;
  }
  CHECK(100 * found <= 103 * optimal);
}

TEST_CASE("pattern search gives the 3x4 tables' paths", "[.][slow]") {
  const Scratch whole;
  Job job;
  for (const Puzzle& puzzle : puzzles_of({3, 4}, Rules::single)) {
    generate_table(puzzle, Encoding::compact, whole / table_file_name(puzzle, Encoding::compact),
                   job);
  }
  const Catalog catalog({whole.path()});
  for_seeds(20, [&](std::mt19937_64& random) {
    const std::array partitions{"5-6", "9-2", "4-4-3", "2-2-2-2-3"};
    const Shape shape = random() % 2 == 0 ? Shape{3, 4} : Shape{4, 3};
    check_patterns(random_board(shape, random), partitions[random() % 4], catalog, random);
  });
}

TEST_CASE("linear conflict gives the table's path under every rule", "[patterns]") {
  for_seeds(6, [](std::mt19937_64& random) {
    for (const Rules rules : all_rules) {
      const Board goal = random_board(random() % 2 == 0 ? Shape{3, 3} : Shape{2, 4}, random);
      const MoveOrder order = random_order(random);
      check_heuristic(*ida::conflict_heuristic(goal, rules, order),
                      Solver(goal, shipped(), {rules, order}), 4, random);
    }
  });
}

TEST_CASE("Korf's hundred 15-puzzles have their published lengths", "[.][slow]") {
  REQUIRE(published_boards("korf-100").size() == 100);
  check_published("korf-100", NamedGoal::blank_first, {4, 4});
}

TEST_CASE("two of Korf and Felner's 24-puzzles have their published lengths", "[.][slow]") {
  REQUIRE(published_boards("korf-felner-38-40").size() == 2);
  check_published("korf-felner-38-40", NamedGoal::blank_first, {5, 5});
}

TEST_CASE("hints and counts by search are those of the table", "[patterns]") {
  const Scratch folder;
  const Board goal = goal_board(NamedGoal::spiral, {2, 5});
  const Rules rules = GENERATE(Rules::single, Rules::multi);
  const Puzzle puzzle = puzzle_for(goal, rules);
  const Solver searching(goal, shipped(), {.rules = rules, .time_limit = 0});
  Job job;
  generate_table(puzzle, Encoding::compact, folder / table_file_name(puzzle, Encoding::compact),
                 job);
  const Solver table(goal, Catalog({folder.path()}), {rules});
  for_seeds(5, [&](std::mt19937_64& random) {
    const Board start = scrambled(goal, rules, 40, random);
    CHECK(count_optimal_paths(searching, start) == count_optimal_paths(table, start));
    for (const Hint& hint : hints(searching, start)) {
      CHECK(hint.distance == table.distance(start.after(hint.move)));
    }
  });
}

TEST_CASE("a board near its goal is proven at any size", "[patterns]") {
  for_seeds(6, [](std::mt19937_64& random) {
    const Board goal = random_board({between(2, 100, random), between(6, 100, random)}, random);
    const Board start = scrambled(goal, Rules::single, 30, random);
    const Solution solution = Solver(goal, shipped(), {.time_limit = 0}).solve(start).value();
    CHECK((solution.is_optimal() && solution.length() <= 30));
    CHECK(replayed(start, solution.path, Rules::single) == goal);
  });
}

TEST_CASE("a stopped search gives a path and a bound, and never a distance", "[patterns]") {
  std::mt19937_64 random(1);
  for (const Rules rules : all_rules) {
    const Board goal = random_board({6, 5}, random);
    const Board start = solvable_board(goal, rules, random);
    const Solver solver(goal, shipped(), {.rules = rules, .time_limit = 0.01, .stop = &at_once});
    const Solution solution = solver.solve(start).value();
    CHECK(replayed(start, solution.path, rules) == goal);
    CHECK(solution.lower_bound >= solver.lower_bound(start));
    CHECK(solution.lower_bound < solution.length());
    CHECK(has(error_of<OutOfReach>([&] { solver.distance(start); }), "at least"));
  }
}

TEST_CASE("an answer is valid or suboptimal where the optimum is out of reach", "[patterns]") {
  std::mt19937_64 random(1);
  const Board goal = goal_board(NamedGoal::standard, {4, 4});
  const Solver hurried(goal, shipped(), {.time_limit = 0.01, .stop = &at_once});
  const auto graded = [&](const Board& start, const Path& path) {
    return grade(hurried, start, to_string(start, path, Rules::single, {}));
  };
  const Board start = parse_board("5 1 8 3/9 13 2 4/14 7 0 11/10 15 12 6");
  const Board far = scrambled(start, Rules::single, 150, random);
  Path best = Solver(goal, shipped(), {.time_limit = 0}).path(far).value();
  CHECK(graded(far, best).verdict == Verdict::valid);
  for (int detour = 0; detour < 200; ++detour) best.push_back(best.back().reversed());
  const Grade wasteful = graded(far, best);
  CHECK((wasteful.verdict == Verdict::suboptimal && !wasteful.distance));
}

TEST_CASE("an optimal path that a stopped search has in hand is not passed off as the first",
          "[patterns]") {
  const Board goal = goal_board(NamedGoal::standard, {3, 4});
  const Board start = parse_board("1 2 3 4/5 6 11 10/9 8 0 7");
  SolverOptions options{Rules::multi, parse_order("DRUL"), 0, 1};
  const Solution patient = Solver(goal, shipped(), options).solve(start).value();
  CHECK((patient.is_optimal() && !patient.may_be_out_of_order));

  // The stop is first seen in the last round, and rotation then finds a path of that length.
  options.time_limit = std::nullopt;
  options.stop = &at_once;
  const Solver hurried(goal, shipped(), options);
  const Solution solution = hurried.solve(start).value();
  CHECK((solution.is_optimal() && solution.may_be_out_of_order));
  CHECK(hurried.distance(start) == patient.length());
  CHECK(has(error_of<OutOfReach>([&] { hurried.path(start); }), "first in the order"));
  CHECK(!hurried.improve(start, patient.path).may_be_out_of_order);
}

TEST_CASE("a solver refuses a question that has no answer, with a table or without", "[patterns]") {
  for (const Shape shape : {Shape{2, 3}, {4, 4}}) {
    const Board goal = goal_board(NamedGoal::standard, shape);
    const Solver solver(goal, shipped());
    std::vector<Tile> tiles(goal.tiles().begin(), goal.tiles().end());
    std::swap(tiles[0], tiles[1]);
    const Board unsolvable(shape, tiles);
    CHECK(!solver.is_within(unsolvable, INT_MAX));
    const Board other = parse_board("12/34/50");
    CHECK_THROWS_AS(solver.is_within(other, 9), InputError);
    CHECK_THROWS_AS(solver.rank(other), InputError);
    for (const Board& start : {unsolvable, other}) {
      CHECK_THROWS_AS(solver.lower_bound(start), InputError);
      CHECK_THROWS_AS(solver.improve(start, {}), InputError);
    }
    const Board near = goal.after({Direction::left, 2});
    const Move right{Direction::right};
    for (const Path& wrong : {Path{}, {right}, {right, right, right}, {{Direction::right, 2}}}) {
      CHECK_THROWS_AS(solver.improve(near, wrong), InputError);
    }
    CHECK(solver.improve(near, {right, right.reversed(), right, right}).path == Path{right, right});
  }
}

TEST_CASE("an order that repeats a direction is refused", "[patterns]") {
  const MoveOrder half{Direction::up, Direction::left, Direction::down, Direction::right};
  CHECK(has(error_of<InputError>([&] { Solver(parse_board("b"), shipped(), {.order = half}); }),
            "eight directions"));
}

TEST_CASE("an unsolvable board of any size is refused without a search", "[patterns]") {
  const Board goal = goal_board(NamedGoal::standard, {100, 100});
  std::vector<Tile> tiles(goal.tiles().begin(), goal.tiles().end());
  std::swap(tiles[0], tiles[1]);
  CHECK(!Solver(goal, shipped(), {.time_limit = 0}).solve({goal.shape(), tiles}));
}

}  // namespace tilebase::test
