// A program written against tilebase::lookup 0.1. Its argument is the folder of this file.
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <iostream>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <thread>
#include <tilebase/lookup/api.hpp>
#include <type_traits>
#include <vector>

#include "expect.hpp"
#include "sandbox.hpp"

namespace {

// Here and below, as in the manual, functions are found by their arguments.
void first_example() {
  const tilebase::Solver solver(tilebase::parse_board("123804765"));
  const tilebase::Board start({3, 3}, {2, 8, 3, 1, 0, 4, 7, 6, 5});
  EXPECT(solver.distance(start).value() == 4);
  EXPECT(to_string(start, solver.path(start).value()) == "ULDR");
  EXPECT(start.tile_moved_by(best_moves(solver, start).at(0)) == 8);
  EXPECT(goal_board(tilebase::NamedGoal::spiral, {3, 3}) == solver.goal());
}

using tilebase::Board, tilebase::Catalog, tilebase::CatalogOptions, tilebase::Convention,
    tilebase::Deadline, tilebase::Direction, tilebase::Error, tilebase::Grade, tilebase::Hint,
    tilebase::InputError, tilebase::Interrupted, tilebase::Move, tilebase::NamedGoal,
    tilebase::Notation, tilebase::OutOfReach, tilebase::parse_board, tilebase::parse_order,
    tilebase::Path, tilebase::Rules, tilebase::Shape, tilebase::Solution, tilebase::Solver,
    tilebase::SolverOptions, tilebase::Style, tilebase::SystemError, tilebase::TableError,
    tilebase::Verdict;

namespace fs = std::filesystem;

constexpr Move left{Direction::left};
constexpr Move up{Direction::up, 1};
constexpr Move right{.direction = Direction::right};
constexpr Move down{.direction = Direction::down, .length = 1};

Board standard(Shape shape) { return goal_board(NamedGoal::standard, shape); }

void shapes() {
  constexpr Shape shape{.rows = 2, .cols = 3};
  const auto [rows, cols] = shape;
  EXPECT(rows == 2 && cols == 3 && shape.cells() == 6);
  EXPECT(shape.row_of(5) == 1 && shape.col_of(5) == 2 && shape.cell_at(1, 0) == 3);
  EXPECT(shape.contains(1, 2) && !shape.contains(2, 0));
  EXPECT(shape.is_valid() && !Shape{1, 5}.is_valid() && !Shape{}.is_valid());
  EXPECT(shape.transposed() == Shape{3, 2} && shape.tall() == Shape{3, 2});
  EXPECT(shape.tall().wide() == shape && shape < Shape{3, 2});
  EXPECT(to_string(shape) == "2x3");
}

void boards() {
  const std::vector<std::uint16_t> tiles{1, 2, 3, 4, 5, 0};
  Board board(Shape{2, 3}, tiles);
  const std::span<const std::uint16_t> seen = board.tiles();
  EXPECT(std::equal(seen.begin(), seen.end(), tiles.begin(), tiles.end()));
  EXPECT(board.shape() == Shape{2, 3} && board.blank() == 5 && board[3] == 4);
  EXPECT(board == Board::in_order({2, 3}, 5) && board != Board::in_order({2, 3}, 0));
  EXPECT_THROWS(InputError, Board({2, 2}, {1, 1, 2, 0}));

  const Move slide{Direction::left, 2};
  EXPECT(board.allows(left, Rules::single) && !board.allows(right, Rules::single));
  EXPECT(board.allows(slide, Rules::multi) && !board.allows(slide, Rules::single));
  EXPECT(board.allows({Direction::up_left}, Rules::diagonal));
  for (const auto way : {Direction::up_right, Direction::down_left, Direction::down_right}) {
    EXPECT(!board.allows({way}, Rules::diagonal));
  }
  EXPECT(board.tile_moved_by(up) == 3 && board.tile_moved_by(slide) == 4);
  EXPECT(to_string(board.after(slide)) == "123/045");
  board.apply(up);
  EXPECT(to_string(board) == "120/453" && board.blank() == 2);

  const auto [direction, length] = slide.reversed();
  EXPECT(direction == Direction::right && length == 2 && Move{} == left && left != slide);
}

void text() {
  EXPECT(to_string(parse_board("[[8,6,7],[2,5,4],[3,None,1]]")) == "867254301");
  EXPECT(to_string(parse_board(std::string("1 2 3 4 5 0"), Shape{3, 2})) == "12/34/50");
  EXPECT(parse_board("123450", {{2, 3}}) == standard({2, 3}));
  EXPECT(parse_board("a1", std::nullopt) == parse_board("283104765"));
  EXPECT_THROWS(InputError, parse_board("123456580"));
  EXPECT_THROWS(InputError, parse_board("1 2 3 4 5 0"));
  EXPECT(to_string(standard({3, 4})) == "1 2 3 4/5 6 7 8/9 10 11 0");
  EXPECT(to_string(goal_board(NamedGoal::blank_first, {3, 3})) == "012345678");
  EXPECT(goal_board(parse_board("123804765"), {3, 3}) == goal_board(NamedGoal::spiral, {3, 3}));

  const Board start = parse_board("283104765");
  const Path path{up, left, down, right};
  static_assert(std::is_same_v<Path, std::vector<Move>>);
  const auto written = [&](Notation how) { return to_string(start, path, Rules::single, how); };
  EXPECT(written({}) == "ULDR" && written({Convention::blank, Style::letters}) == "ULDR");
  EXPECT(written({Convention::tile}) == "DRUL");
  EXPECT(written({.convention = Convention::numbers}) == "8 2 1 8");
  EXPECT(written({Convention::boards}) == "203184765 -> 023184765 -> 123084765 -> 123804765");
  EXPECT(written({.style = Style::lower}) == "uldr");
  EXPECT(written({.convention = Convention::tile, .style = Style::words}) == "Down Right Up Left");
  EXPECT(written({.style = Style::arrows}) == "↑←↓→");
  EXPECT(written({.style = Style::chinese}) == "上左下右");
  const Board corner = standard({3, 3});
  EXPECT(to_string(corner, Path{up, up, left}, Rules::single, {.style = Style::runs}) == "U2L");
  EXPECT(to_string(corner, Path{{Direction::up, 2}, left}, Rules::multi) == "U2 L");
}

void answers_from_a_table() {
  const Solver solver(standard({3, 3}));
  const Board hardest = parse_board("867254301");
  EXPECT(solver.goal() == standard({3, 3}) && solver.options().rules == Rules::single);
  EXPECT(solver.has_table() && !solver.has_patterns());

  const std::optional<int> distance = solver.distance(hardest);
  const std::optional<Path> path = solver.path(hardest);
  const std::optional<Solution> solution = solver.solve(hardest);
  EXPECT(distance == 31 && to_string(hardest, path.value()) == "LURURDLDRULLURRDLDLUURDDLUURDRD");
  EXPECT(solution.value().path == path && solution->lower_bound == 31);
  EXPECT(solution->length() == 31 && solution->is_optimal());
  EXPECT(!Solution{{up, down}, 0}.is_optimal());
  EXPECT(Solution{.path = {up}, .lower_bound = 1}.is_optimal());
  EXPECT(solver.is_within(hardest, 31) && !solver.is_within(hardest, 30));
  EXPECT(solver.lower_bound(hardest) == 31 && solver.distance_by(hardest, Deadline(60)) == 31);
  EXPECT(solver.rank(parse_board("012345786")) == 1U);
  EXPECT(solver.improve(parse_board("123456708"), {left, right, right}).path == Path{right});

  const Board swapped = parse_board("213456780");
  EXPECT(!solver.distance(swapped) && !solver.path(swapped) && !solver.solve(swapped));
  EXPECT(!can_reach(swapped, solver.goal(), Rules::single));
  EXPECT(can_reach(swapped, solver.goal(), Rules::diagonal));
  EXPECT(can_reach(standard({100, 100}).after(up), standard({100, 100}), Rules::multi));
  EXPECT_THROWS(InputError, solver.distance(standard({2, 2})));

  std::optional<int> from_a_thread;
  std::thread other([&] { from_a_thread = solver.distance(hardest); });
  EXPECT(solver.distance(parse_board("647850321")) == 31);
  other.join();
  EXPECT(from_a_thread == 31);
}

void options() {
  const Board goal = standard({3, 3});
  const Board hardest = parse_board("867254301");
  const Catalog catalog;
  EXPECT(Solver(goal, catalog, {Rules::multi}).distance(hardest) == 20);
  EXPECT(Solver(goal, Catalog(), {.rules = Rules::diagonal}).distance(hardest) == 17);

  SolverOptions ordered;
  EXPECT(ordered.order == parse_order("LURD") && !ordered.time_limit && ordered.threads == 0);
  ordered.order = parse_order("DLRU");
  EXPECT(ordered.order[0] == Direction::down && ordered.order.size() == 8);
  const Solver solver(goal, catalog, ordered);
  EXPECT(to_string(hardest, solver.path(hardest).value()) == "LURDRULURDLLDRRULULDDRUULDDRURD");
  EXPECT_THROWS(InputError, parse_order("LL"));
}

void every_good_move() {
  const Solver solver(standard({3, 3}));
  const Board start = parse_board("123405786");
  const std::vector<Hint> all = hints(solver, start);
  const auto [move, distance] = all.at(0);
  EXPECT(all.size() == 4 && move == right && distance == 1);
  const Hint worse{.move = left, .distance = 3};
  EXPECT(all.at(1).move == worse.move && all.at(1).distance == worse.distance);
  EXPECT(best_moves(solver, start) == std::vector<Move>{right});

  const Board hardest = parse_board("867254301");
  std::vector<Path> paths;
  for_each_optimal_path(solver, hardest, [&](const Path& path) { paths.push_back(path); });
  EXPECT(count_optimal_paths(solver, hardest) == 40 && paths.size() == 40);
  EXPECT(paths.at(0) == solver.path(hardest));
}

void grades() {
  const Solver solver(goal_board(NamedGoal::spiral, {3, 3}));
  const Board start = parse_board("283104765");
  const Grade longer = grade(solver, start, "URLLDR");
  EXPECT(longer.verdict == Verdict::suboptimal && name_of(longer.verdict) == "suboptimal");
  EXPECT(longer.solvable && longer.distance == 4 && longer.length == 6 && longer.step == 2);
  EXPECT(longer.better == "L" && !longer.solves_in_other_convention);
  EXPECT(!longer.explanation.empty());
  EXPECT(grade(solver, start, "ULDR").verdict == Verdict::optimal);
  EXPECT(grade(solver, start, "UU").verdict == Verdict::illegal);
  EXPECT(grade(solver, start, "unsolvable").verdict == Verdict::not_solved);
  EXPECT(grade(solver, start, "DRUL").solves_in_other_convention);
  EXPECT(grade(solver, start, "DRUL", {Convention::tile}).verdict == Verdict::optimal);
  EXPECT_THROWS(InputError, grade(solver, start, "banana"));
  EXPECT(Grade{}.verdict == Verdict::error);
  const Grade made{Verdict::valid, true, std::nullopt, 7, 3, "U", true, "why"};
  EXPECT(!made.distance && made.length == 7 && made.step == 3 && made.explanation == "why");
}

void searches() {
  const Board goal = goal_board(NamedGoal::blank_first, {5, 5});
  const Board near = goal.after(right).after(down);
  const Board far =
      parse_board("14 5 9 2 18 8 23 19 12 17 15 0 10 20 4 6 11 21 1 7 24 3 16 22 13");  // 95 moves
  std::atomic<bool> stop = false;
  const auto on_bound = [](int bound) { EXPECT(bound <= 95); };

  const Solver patient(goal, Catalog(),
                       {Rules::single, parse_order("LURD"), 0, 1, &stop, on_bound});
  EXPECT(!patient.has_table() && !patient.rank(near));
  EXPECT(patient.options().time_limit == 0 && patient.options().stop == &stop);
  EXPECT(patient.path(near) == Path{up, left});
  stop = true;
  EXPECT_THROWS(OutOfReach, patient.path(far));

  const Solver hasty(goal, Catalog(),
                     {.time_limit = 0.02, .threads = 2, .stop = nullptr, .on_bound = on_bound});
  const Solution found = hasty.solve(far).value();
  EXPECT(!found.is_optimal() && found.lower_bound <= 95 && found.length() >= 95);
  Board end = far;
  for (const Move move : found.path) end.apply(move);
  EXPECT(end == goal && !hasty.distance_by(far, Deadline(0.01)));
  EXPECT_THROWS(OutOfReach, hasty.distance(far));
}

void catalogs(const fs::path& tables) {
  const Board goal = standard({2, 5});
  const Board hardest = parse_board("05321/94876");
  const fs::path file = tables / "2x5-single-blank-r2c5-compact.tlb";
  const std::size_t cache = 1 << 20;
  EXPECT(CatalogOptions{}.folder == "tables" && CatalogOptions{}.file.empty());
  EXPECT(!Solver(goal, Catalog()).has_table());
  EXPECT(Solver(standard({3, 3}), Catalog({.folder = ""})).has_table());

  fs::copy(file, "tables");
  EXPECT(!Solver(goal, Catalog({.folder = {}})).has_table());
  const auto answers = [&](const Catalog& catalog) {
    const Solver solver(goal, catalog);
    return solver.has_table() && solver.distance(hardest) == 55;
  };
  EXPECT(answers(Catalog()));
  fs::remove(fs::path("tables") / file.filename());
  EXPECT(answers(Catalog({.folder = tables})) && answers(Catalog({.file = file})));
  EXPECT(answers(Catalog({.file = tables, .cache_bytes = cache})));
  EXPECT(answers(Catalog(CatalogOptions{"", file, cache})));
  EXPECT_THROWS(InputError, Solver(standard({3, 3}), Catalog({.file = file})));

  const Solver guided(goal, Catalog({.folder = tables / "patterns"}));
  EXPECT(guided.has_patterns() && !guided.has_table() && guided.distance(hardest) == 55);

  fs::copy_file(file, "cut.tlb");
  fs::permissions("cut.tlb", fs::perms::owner_write, fs::perm_options::add);
  fs::resize_file("cut.tlb", 1000);
  EXPECT_THROWS(TableError, Solver(goal, Catalog({.file = "cut.tlb"})).distance(hardest));
}

template <class Kind>
void error_with_a_message() {
  static_assert(std::is_base_of_v<Error, Kind> && std::is_base_of_v<std::runtime_error, Kind>);
  EXPECT(std::string(Kind("why").what()) == "why" && Kind(std::string("so")).what()[0] == 's');
}

void errors() {
  error_with_a_message<Error>();
  error_with_a_message<InputError>();
  error_with_a_message<TableError>();
  error_with_a_message<SystemError>();
  error_with_a_message<OutOfReach>();
  EXPECT(throws<Error>([] { throw Interrupted(); }));
}

}  // namespace

int main(int count, char** values) try {
  if (count != 2) throw std::runtime_error("usage: release-lookup FOLDER");
  const fs::path release = fs::canonical(values[1]);
  const Sandbox sandbox;
  first_example();
  shapes();
  boards();
  text();
  answers_from_a_table();
  options();
  every_good_move();
  grades();
  searches();
  catalogs(release / "tables");
  errors();
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
