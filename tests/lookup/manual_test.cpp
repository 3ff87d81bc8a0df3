// What docs/library.md promises of tilebase::lookup, by the names that it shows.
#include <atomic>
#include <cstdlib>
#include <type_traits>

#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tilebase/lookup/api.hpp"

namespace tilebase::test::manual {
namespace {

constexpr Move left{Direction::left};
constexpr Move up{Direction::up, 1};
constexpr Move right{Direction::right};
constexpr Move down{.direction = Direction::down, .length = 1};

Board standard(Shape shape) { return goal_board(NamedGoal::standard, shape); }

}  // namespace

TEST_CASE("the manual's boards and moves", "[manual]") {
  Board board({2, 3}, {1, 2, 3, 4, 5, 0});
  CHECK((board.shape().rows == 2 && board.blank() == 5 && board.tiles()[3] == 4));
  CHECK_THROWS_AS((Board({2, 2}, {1, 1, 2, 0})), InputError);
  const Move slide{Direction::left, 2};
  CHECK((board.allows(slide, Rules::multi) && !board.allows(slide, Rules::single)));
  CHECK((board.tile_moved_by(up) == 3 && to_string(board.after(slide)) == "123/045"));
  CHECK_THROWS_AS((board.after(down)), InputError);
  board.apply(up);
  CHECK(board == parse_board("1 2 0 4 5 3", Shape{2, 3}));
  CHECK(to_string(goal_board(NamedGoal::blank_first, {3, 3})) == "012345678");
  CHECK(all_moves({3, 3}, Rules::multi).size() == 8);

  const Board row = Board::with_alike({2, 2}, {1, 2, any_tile, any_tile});
  CHECK((is_solved(parse_board("12/03"), row) && row == goal_board(NamedGoal::row, {2, 2})));
  const WrittenGoal written("spiral");
  const Board start = written.parse_start("283104765");
  CHECK(written.on({3, 3}) == parse_board("123804765"));
  CHECK(parse_question("283104765", written, Rules::single).start == start);

  const Path path = parse_path("DRUL", start, Rules::single, Convention::tile);
  CHECK((path == Path{up, left, down, right} && to_string(start, path) == "ULDR"));
  CHECK(to_string(start, path, Rules::single, {Convention::numbers}) == "8 2 1 8");
  CHECK(after_path(start, path, Rules::single) == written.on({3, 3}));
  CHECK(inverted(path) == Path{left, up, right, down});
  CHECK(simplified(Path{up, down, left}, Rules::single) == Path{left});
  CHECK((invert_moves("UL").text == "RD" && simplify_moves("UDL").text == "L"));

  const Board swapped = parse_board("213456780");
  CHECK(!can_reach(swapped, standard({3, 3}), Rules::single));
  CHECK(can_reach(swapped, standard({3, 3}), Rules::diagonal));
  CHECK(!why_unsolvable(swapped, standard({3, 3})).empty());
}

TEST_CASE("the manual's answers", "[manual]") {
  const Board goal = standard({3, 3});
  const Solver solver(goal, shipped());
  const Board hardest = parse_board("867254301");
  const Path path = solver.path(hardest).value();
  CHECK((solver.distance(hardest) == 31 && !solver.distance(parse_board("213456780"))));
  CHECK(to_string(hardest, path) == "LURURDLDRULLURRDLDLUURDDLUURDRD");
  const Solution solution = solver.solve(hardest).value();
  CHECK((solution.path == path && solution.is_optimal() && !solution.may_be_out_of_order));
  CHECK((solver.is_within(hardest, 31) && !solver.is_within(hardest, 30)));
  CHECK((solver.path_within(hardest, 31) == path && !solver.path_within(hardest, 30)));
  CHECK(solver.lower_bound(hardest) == 31);
  CHECK(solver.improve(hardest, solver.rotate(hardest).value().path).length() == 31);
  CHECK_THROWS_AS((solver.distance(standard({2, 2}))), InputError);

  CHECK(Solver(goal, shipped(), {.rules = Rules::multi}).distance(hardest) == 20);
  const Solver ordered(goal, shipped(), {.order = parse_order("DLRU")});
  CHECK(to_string(hardest, ordered.path(hardest).value()) == "LURDRULURDLLDRRULULDDRUULDDRURD");

  const Board near = parse_board("123405786");
  CHECK((hints(solver, near).size() == 4 && hints(solver, near).at(0).distance == 1));
  CHECK(best_moves(solver, near) == std::vector{right});
  int paths = 0;
  for_each_optimal_path(solver, hardest, [&](const Path&) { ++paths; });
  CHECK((count_optimal_paths(solver, hardest) == 40 && paths == 40));

  const Tablebase tablebase({.folder = {}});
  const std::vector<Board> starts{hardest, near, parse_board("213456780")};
  std::vector<int> found(3);
  tablebase.distances(
      goal, {}, [&](std::size_t at) { return starts[at]; }, found);
  CHECK((found == std::vector{31, 2, -1} && tablebase.solver(goal).distance(near) == 2));
  tablebase.for_each(goal, {}, 2, [&](const Solver& own, std::size_t at) {
    found[at] = static_cast<int>(count_optimal_paths(own, starts[at]));
  });
  CHECK(found == std::vector{40, 1, -1});
}

TEST_CASE("the manual's grades searches and pictures", "[manual]") {
  const Board goal = goal_board(NamedGoal::spiral, {3, 3});
  const Solver solver(goal, shipped());
  const Board start = parse_board("283104765");
  const Grade longer = grade(solver, start, "URLLDR");
  CHECK((longer.verdict == Verdict::suboptimal && longer.distance == 4 && longer.length == 6));
  CHECK(grade(solver, start, "ULDR").verdict == Verdict::optimal);
  CHECK(grade_steps(solver, start, longer).at(1).distance == 4);

  const SearchOptions astar{.method = Method::astar,
                            .heuristic = Heuristic::misplaced,
                            .goal_test = GoalTest::expand,
                            .tie_break = TieBreak::fifo};
  const SearchResult result = search(start, goal, astar);
  CHECK((result.optimal && result.path.value().size() == 4));
  CHECK(heuristic_for(goal, Rules::single, Heuristic::misplaced)(start) == 3);
  CHECK(search_tree(start, goal, astar).starts_with("digraph"));
  CHECK(to_svg(start).find("<svg") != std::string::npos);
  CHECK(to_svg(start, *result.path, Rules::single, {}).size() > to_svg(start).size());
}

TEST_CASE("the manual's answers beyond a table", "[manual]") {
  const Board goal = goal_board(NamedGoal::blank_first, {5, 5});
  const Board far =
      parse_board("14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13");  // 95 moves
  std::atomic<bool> stop = false;
  const Solver patient(goal, shipped(), {.time_limit = 0, .threads = 1, .stop = &stop});
  CHECK(patient.path(goal.after(right).after(down)) == Path{up, left});
  stop = true;
  CHECK_THROWS_AS((patient.path(far)), OutOfReach);

  const Solution found = Solver(goal, shipped(), {.time_limit = 0.02}).solve(far).value();
  CHECK((!found.is_optimal() && found.lower_bound <= 95 && found.path.size() >= 95));
  CHECK(after_path(far, found.path, Rules::single) == goal);
}

// What is known with no search tells which table answers.
TEST_CASE("the manual's catalogs open the tables of the first release", "[manual]") {
  const fs::path tables = source_path("tests/formats/v1");
  const Scratch folder;
  const Board goal = standard({2, 5});
  const Board hardest = parse_board("05321/94876");
  const fs::path file = tables / "2x5-single-blank-r2c5-compact.tlb";
  const auto known = [&](const Catalog& catalog) {
    return Solver(goal, catalog).lower_bound(hardest);
  };
  const int with_none = known(shipped());
  CHECK(with_none < 55);
  CHECK((known(Catalog({.folder = tables})) == 55 && known(Catalog({.file = file})) == 55));
  CHECK_THROWS_AS((Solver(standard({3, 3}), Catalog({.file = file}))), InputError);
  const Scratch set;
  for (const std::string pattern : {"015", "0a8", "142"}) {
    fs::copy(tables / ("2x5-single-blank-r2c5-pattern-" + pattern + ".tlb"), set.path());
  }
  const Catalog patterns({.folder = set.path()});
  CHECK((known(patterns) != with_none && Solver(goal, patterns).distance(hardest) == 55));

  const auto copy = [&](const TableRequest& request) { fs::copy(file, request.folder); };
  unsetenv("TILEBASE_GENERATE");
  CHECK(Solver(goal, Catalog({.folder = folder.path(), .provider = copy})).make_tables());
  CHECK((known(Catalog({.folder = folder.path()})) == 55 &&
         known(Catalog({.folder = {}})) == with_none));

  const Board start = parse_board("0721/4365");
  int opened = 0;
  for (const Rules rules : {Rules::single, Rules::multi, Rules::diagonal}) {
    const Path path = Solver(standard({2, 4}), shipped(), {.rules = rules}).path(start).value();
    for (const fs::directory_entry& entry : fs::directory_iterator(tables)) {
      if (!entry.path().filename().string().starts_with("2x4-" + std::string(name_of(rules))))
        continue;
      const Solver solver(standard({2, 4}), Catalog({.file = entry.path()}), {.rules = rules});
      CHECK(solver.path(start) == path);
      ++opened;
    }
  }
  CHECK(opened == 5);

  fs::copy_file(file, folder / "cut.tlb");
  fs::permissions(folder / "cut.tlb", fs::perms::owner_write, fs::perm_options::add);
  fs::resize_file(folder / "cut.tlb", 1000);
  CHECK_THROWS_AS((known(Catalog({.file = folder / "cut.tlb"}))), TableError);
}

TEST_CASE("the manual's errors", "[manual]") {
  static_assert(std::is_base_of_v<Error, InputError> && std::is_base_of_v<Error, TableError> &&
                std::is_base_of_v<Error, SystemError> && std::is_base_of_v<Error, OutOfReach> &&
                std::is_base_of_v<Error, Interrupted>);
  Message message;
  try {
    Solver(standard({6, 6}), shipped(), {.rules = Rules::diagonal, .time_limit = 1e-6})
        .distance(goal_board(NamedGoal::spiral, {6, 6}));
  } catch (const Error& error) {
    message = error.message();
  }
  CHECK((message.code == Code::out_of_time && !message.remedy.choices.empty()));
  const std::string line = to_string(message, [](const Remedy&) { return std::string("wait"); });
  CHECK(line.starts_with(message.cause + "; wait"));
}

}  // namespace tilebase::test::manual
