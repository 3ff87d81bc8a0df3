// Tables that make themselves, in the library.
#include <thread>

#include "lookup/os/file_lock.hpp"
#include "lookup/os/thread.hpp"
#include "lookup/os/wait.hpp"
#include "tests/lookup/child.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tilebase/lookup/api.hpp"

namespace tilebase::test {
namespace {

// The one board that is farthest under multi rules. A search takes hours, and the table a moment.
const Board farthest = parse_board("54321/09876");
const Board goal_2x5 = goal_board(NamedGoal::standard, {2, 5});
int greatest_distance() {
  return static_cast<int>(published_counts("2x5-multi-corner").size()) - 1;
}

// An empty folder whose provider counts its calls.
struct Provided {
  explicit Provided(const TableProvider& provider = generating_provider()) {
    unsetenv("TILEBASE_GENERATE");
    options.provider = provider;
    options.provider.make = [this, provider](const TableRequest& request) {
      ++calls;
      provider(request);
    };
    options.on_warning = [this](const Message& warning) { warnings += to_string(warning) + "\n"; };
  }

  Scratch folder;
  std::atomic<int> calls = 0;
  std::string warnings;
  CatalogOptions options{.folder = folder.path()};
};

}  // namespace

TEST_CASE("each kind of question has its table made in the middle of its search", "[solve]") {
  const int distance = greatest_distance();
  const std::vector<std::function<int(const Solver&)>> questions{
      [](const Solver& solver) { return solver.solve(farthest)->lower_bound; },
      [](const Solver& solver) { return solver.distance(farthest).value(); },
      [](const Solver& solver) { return solver.distance_by(farthest, Deadline()).value(); },
      [](const Solver& solver) { return hints(solver, farthest).front().distance + 1; },
      [=](const Solver& solver) { return solver.is_within(farthest, distance - 1) ? 0 : distance; },
      [](const Solver& solver) {
        return solver.improve(farthest, solver.rotate(farthest)->path).length();
      }};
  Provided provided;
  const Solver solver(goal_2x5, Catalog(provided.options), {.rules = Rules::multi, .threads = 1});
  CHECK(solver.missing_tables().choices.empty());
  CHECK(questions[GENERATE(range(0, 6))](solver) == distance);
  CHECK((provided.calls == 1 && solver.has_table()));
  CHECK(provided.folder.names() == std::vector<std::string>{"2x5-multi-blank-r2c5-compact.tlb"});
}

TEST_CASE("threads and solvers that already exist share one making", "[solve]") {
  Provided provided;
  const Tablebase tablebase(provided.options);
  const SolverOptions options{.rules = Rules::multi, .threads = 4};
  // The same puzzle, turned half way round.
  const Solver other = tablebase.solver(parse_board("09876/54321"), options);
  std::vector<int> distances(8);
  tablebase.distances(
      goal_2x5, options, [](std::size_t) { return farthest; }, distances);
  CHECK(distances == std::vector(8, greatest_distance()));
  CHECK(other.distance(parse_board("67890/12345")) == greatest_distance());
  CHECK((provided.calls == 1 && other.has_table()));
}

TEST_CASE("searches that each earn nothing do so together", "[solve]") {
  Provided provided;
  const Solver solver(goal_2x5, Catalog(provided.options), {.threads = 1});
  const Board easy = parse_board("01234/67895");
  CHECK((solver.distance(easy) == 5 && provided.calls == 0));
  for (const Deadline end(60); !solver.has_table() && !end.has_passed();) solver.distance(easy);
  CHECK((provided.calls == 1 && solver.distance(easy) == 5));
}

TEST_CASE("a provider that fails is not asked again, and the search goes on", "[solve]") {
  Provided provided([](const TableRequest&) { throw SystemError("the disk is full"); });
  const Solver solver(goal_2x5, Catalog(provided.options), {.time_limit = 0});
  CHECK_FALSE(solver.make_tables());
  CHECK_FALSE(solver.make_tables());
  CHECK(solver.distance(parse_board("05321/94876")) == 55);
  CHECK((provided.calls == 1 && solver.missing_tables().choices.at(0).value == "2x5"));
}

TEST_CASE("no table is made past the caps or the time limit", "[solve]") {
  Provided provided;
  const Catalog catalog(provided.options);
  for (const Shape shape : {Shape{2, 7}, Shape{6, 6}, Shape{100, 100}}) {
    CHECK_FALSE(
        Solver(goal_board(NamedGoal::standard, shape), catalog, {Rules::diagonal}).make_tables());
  }
  const Solver hurried(goal_2x5, catalog, {.rules = Rules::multi, .time_limit = 0.05});
  CHECK_FALSE(hurried.solve(farthest)->is_optimal());
  CHECK(provided.calls == 0);
}

TEST_CASE("the planner's figures decide whether tables are made unasked", "[solve]") {
  const auto is_made = [](const std::vector<double>& bytes, double limit) {
    Provided provided({[](const TableRequest&) {}, [&](const TableRequest&) { return bytes; }});
    const Solver solver(goal_2x5, Catalog(provided.options),
                        {Rules::multi, default_order, limit, 1});
    if (limit == 0) solver.make_tables();
    if (limit > 0) solver.solve(farthest);
    CHECK(provided.folder.names().empty());
    return provided.calls == 1;
  };
  CHECK(is_made({400e6, 400e6}, 0));
  CHECK_FALSE(is_made({1e6, 600e6}, 0));
  CHECK_FALSE(is_made({400e6}, 0.3));
}

TEST_CASE("the planner allows the usual tables of every board up to 25 cells", "[solve]") {
  for (const Shape shape : {Shape{3, 4}, {2, 7}, {4, 4}, {2, 8}, {4, 5}, {3, 7}, {2, 12}, {5, 5}}) {
    CAPTURE(to_string(shape));
    Provided provided({[](const TableRequest&) {}, generating_provider().plan});
    Solver(goal_board(NamedGoal::standard, shape), Catalog(provided.options)).make_tables();
    CHECK(provided.calls == 1);
  }
}

TEST_CASE("weak pattern databases do not keep a whole table from being made", "[solve]") {
  Provided provided;
  generate(goal_2x5, {.patterns = "3-3-3", .folder = provided.folder.path()});
  const Solver solver(goal_2x5, Catalog(provided.options), {.threads = 1});
  REQUIRE(solver.has_patterns());
  const Board hardest = parse_board("05321/94876");
  for (const Deadline end(60); !solver.has_table() && !end.has_passed();) solver.distance(hardest);
  CHECK((provided.calls == 1 && solver.has_table() && solver.distance(hardest) == 55));
}

TEST_CASE("weak pattern databases do not keep the usual ones from being made", "[solve]") {
  const Board goal = goal_board(NamedGoal::standard, {2, 7});
  Provided provided;
  // The second has the usual sizes, but scatters its tiles.
  const char* weak = GENERATE("3-3-3-4", "1,3,5,7,9,11,13/2,4,6,8,10,12");
  generate(goal, {.patterns = weak, .folder = provided.folder.path()});
  const Solver solver(goal, Catalog(provided.options));
  const Board start = parse_board("0 13 12 11 10 9 8/7 6 5 4 3 2 1");
  const int weak_bound = solver.lower_bound(start);
  solver.make_tables();
  CHECK((provided.calls == 1 && solver.lower_bound(start) > weak_bound));
  Solver(goal, Catalog(provided.options)).make_tables();
  CHECK(provided.calls == 1);
}

TEST_CASE("a folder that cannot be written gets a warning, and advice to use another", "[solve]") {
  Provided provided;
  fs::permissions(provided.folder.path(), fs::perms(0555));
  const std::string cause = "cannot write in " + provided.folder.path().string() + ": Permission";
  const std::string told = as_another_user([&] {
    const Solver solver(goal_2x5, Catalog(provided.options));
    solver.make_tables();
    solver.make_tables();
    return provided.warnings + in_plain_words(solver.missing_tables());
  });
  CHECK(told == "no table was made: " + cause +
                    " denied; give the option tables DIR (a folder that you can write in)\n");
  const std::string advice = as_another_user([&] {
    const Solver solver(goal_2x5, Catalog({provided.folder.path()}));
    return to_string(Message{"", "", solver.missing_tables()});
  });
  CHECK((has(advice, "shape 2x5, tables DIR") && has(advice, cause)));
}

TEST_CASE("a table that its owner keeps private is not replaced", "[solve]") {
  Provided provided;
  const fs::path path = provided.folder / "2x5-single-blank-r2c5-compact.tlb";
  write_file(path, "private");
  fs::permissions(path, fs::perms::none);
  fs::permissions(provided.folder.path(), fs::perms::all);
  const std::string told = as_another_user([&] {
    Solver(goal_2x5, Catalog(provided.options)).make_tables();
    return provided.warnings;
  });
  CHECK(has(told, "no table was made: cannot read " + path.string()));
  CHECK(fs::file_size(path) == 7);
}

TEST_CASE("a file's lock is waited for, but not past a deadline or a stop", "[solve]") {
  const Scratch folder;
  std::optional<FileLock> held(std::in_place, folder / "lock", Deadline());
  REQUIRE(*held);
  const auto outcome = [&](const Deadline& deadline) {
    return FileLock(folder / "lock", deadline) ? "locked" : "gave up";
  };
  CHECK(in_child([&] { return outcome(Deadline(0.02)); }) == "gave up");
  CHECK(outcome(Deadline(0.02)) == std::string("gave up"));  // and that leaves the holder its lock
  CHECK(in_child([&] {
          std::atomic<bool> stop = false;
          const JoiningThread user(
              [&] { stop = !wait_until(Deadline(0.02), [] { return false; }); });
          return outcome(Deadline(0, &stop));
        }) == "gave up");
  {
    const JoiningThread holder([&] {
      wait_until(Deadline(0.05), [] { return false; });
      held.reset();
    });
    CHECK(in_child([&] { return outcome(Deadline()); }) == "locked");
  }
  CHECK(folder.names().empty());
}

TEST_CASE("a file's lock ends with its holder, though a child of that lives on", "[solve]") {
  const Scratch folder;
  in_child([&]() -> std::string {
    const FileLock held(folder / "lock", Deadline());
    if (fork() == 0) {
      write_file(folder / "forked", "");
      wait_until(Deadline(60), [&] { return !fs::exists(folder / "forked"); });
      _exit(0);
    }
    _exit(1);
  });
  REQUIRE(wait_until(Deadline(60), [&] { return fs::exists(folder / "forked"); }));
  CHECK(FileLock(folder / "lock", Deadline(30)));
}

TEST_CASE("making tables in one folder does not hold up another", "[solve]") {
  Provided inner;
  bool was_made = false;
  Provided outer([&](const TableRequest&) {
    was_made = Solver(goal_2x5, Catalog(inner.options)).make_tables();
  });
  Solver(goal_2x5, Catalog(outer.options)).make_tables();
  CHECK(was_made);
}

TEST_CASE("a child forked while a thread is making tables gets them too", "[solve]") {
  const fs::path name = "2x5-single-blank-r2c5-compact.tlb";
  const pid_t parent = getpid();
  std::atomic<bool> is_making = false;
  Provided provided([&](const TableRequest& request) {
    is_making = true;
    if (getpid() == parent) {  // it fails, but only once the child has asked
      wait_until(Deadline(60), [&] { return fs::exists(request.folder / "asked"); });
    } else {
      fs::copy_file(source_path("tests/formats/v1") / name, request.folder / name);
    }
  });
  const Tablebase tablebase(provided.options);
  const JoiningThread maker([&] { tablebase.solver(goal_2x5).make_tables(); });
  REQUIRE(wait_until(Deadline(60), [&] { return is_making.load(); }));
  CHECK(in_child([&] {
          write_file(provided.folder / "asked", "");
          return tablebase.solver(goal_2x5).make_tables() ? "made" : "none";
        }) == "made");
}

}  // namespace tilebase::test
