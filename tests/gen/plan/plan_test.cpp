#include "gen/plan/plan.hpp"

#include "gen/plan/limits.hpp"
#include "lookup/table/missing.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/helpers.hpp"
#include "tilebase/gen/distribution.hpp"
#include "tilebase/lookup/board.hpp"

namespace tilebase::test {

TEST_CASE("a plan's defaults depend on the shape and the rules", "[generate]") {
  const auto standard = [](Shape shape) { return goal_board(NamedGoal::standard, shape); };
  const auto only = [&](Shape shape, const GenerateOptions& options = {}, Split split = {}) {
    const std::vector<TablePlan> tables = plan(standard(shape), options, split);
    REQUIRE((tables.size() == 1 && tables.front().pattern == 0));
    return tables.front();
  };
  CHECK(only({3, 4}).encoding == Encoding::full);
  CHECK(only({2, 7}).encoding == Encoding::compact);
  CHECK(only({4, 4}, {.rules = Rules::multi, .kind = TableKind::whole}).states ==
        10'461'394'944'000);
  CHECK(!only({4, 4}, {.kind = TableKind::counts}).encoding);
  const std::vector<TablePlan> patterns = plan(standard({4, 4}), {});
  REQUIRE(patterns.size() == 2);
  CHECK((patterns[0].pattern == 0x00ff && patterns[1].pattern == 0x7f00));
  CHECK(plan(standard({3, 3}), {.patterns = "2-3-3"}).size() == 3);
  CHECK(plan(standard({2, 4}), {.patterns = ""}).size() == 2);

  const auto fault = [&](const GenerateOptions& options, Split split = {}) {
    return error_of<InputError>([&] { plan(standard({3, 3}), options, split); });
  };
  CHECK(fault({.layout = Encoding::full, .kind = TableKind::counts}) ==
        "a count writes no table; leave out the option layout");
  CHECK(has(fault({.patterns = "4-4", .kind = TableKind::whole}), "only pattern databases"));
  CHECK(!fault({.rules = Rules::multi, .patterns = ""}).empty());
  CHECK(has(fault({.patterns = ""}, {2}), "not split"));
  CHECK(has(fault({}, {0}), "at least one rank"));

  const Split one_rank{.over_mpi = true};
  CHECK(has(fault({.patterns = ""}, one_rank), "not split"));
  CHECK(only({4, 4}, {}, one_rank).encoding == Encoding::compact);
  CHECK(only({4, 4}, {}, {2}).encoding == Encoding::compact);
}

TEST_CASE("the progress of a set rises once through all its tables", "[generate]") {
  const Scratch folder;
  std::vector<double> overall;
  std::vector<fs::path> heard;
  const std::vector<fs::path> files =
      generate(corner_puzzle({2, 5}).goal(),
               {.patterns = "3-3-3",
                .folder = folder.path(),
                .job = {.on_progress =
                            [&](const Progress& progress) { overall.push_back(progress.overall); }},
                .on_done = [&](const Generated& made) { heard.push_back(made.path); }});
  CHECK((files.size() == 3 && files == heard));
  CHECK(std::ranges::is_sorted(
      overall, [](double later, double earlier) { return later < earlier - 1e-9; }));
  CHECK((overall.front() < 0.1 && overall.back() > 0.999 && overall.back() < 1.001));
}

TEST_CASE("a job that does not fit is refused with the figures and what would", "[generate]") {
  const auto refusal = [](Shape shape, Encoding encoding, Resources available,
                          CellSet pattern = 0) {
    try {
      require_room({with_figures({corner_puzzle(shape), encoding, pattern})}, available);
    } catch (const SystemError& error) {
      CHECK(error.message().code == Code::no_room);
      return std::string(error.what());
    }
    return std::string();
  };
  CHECK(refusal({2, 7}, Encoding::compact, {13e9, 6e9}).empty());
  CHECK(has(refusal({2, 7}, Encoding::full, {24e9, 1e12}),
            "option layout compact for a table that would fit"));
  CHECK(has(refusal({2, 7}, Encoding::compact, {24e9, 1e9}),
            "only 1 GB of disk is free; give the option count_only"));
  const std::string too_big = refusal({3, 5}, Encoding::compact, {24e9, 1e12});
  CHECK(has(too_big, "needs 175 GB of memory and 82 GB of disk, and only 24 GB of memory"));
  CHECK(has(too_big, "2x7 would fit"));
  CHECK(has(refusal({100, 100}, Encoding::compact, {24e9, 1e12}), "2x7 would fit"));
  CHECK(has(refusal({4, 4}, Encoding::compact, {1e8, 1e12}, 0xff), "a pattern of 8 tiles needs"));
}

TEST_CASE("a set needs memory for its largest table, and disk for all", "[generate]") {
  const auto tables = plan(corner_puzzle({4, 4}).goal(), {.patterns = "1-4/5-10/11-15"});
  const double memory = tables.at(1).needed.memory;
  const double disk = tables[0].needed.disk + tables[1].needed.disk + tables.at(2).needed.disk;
  const auto refusal = [&](Resources available) {
    return error_of<SystemError>([&] { require_room(tables, available); });
  };
  CHECK(refusal({memory, disk}).empty());
  CHECK(has(refusal({memory - 1, disk}), "a set with a pattern of 6 tiles needs"));
  CHECK(has(refusal({memory - 1, disk}), "of memory is free"));
  CHECK(has(refusal({memory, disk - 1}), "of disk is free"));
}

TEST_CASE("work past a limit says so in its code", "[generate]") {
  const auto code_of = [](const std::function<void()>& work) {
    try {
      work();
    } catch (const InputError& error) {
      return error.message().code;
    }
    return Code::other;
  };
  const Puzzle puzzle = corner_puzzle({5, 5});
  CHECK(code_of([&] { traffic_needed(with_figures({puzzle})); }) == Code::past_limit);
  CHECK(code_of([&] { distribution_of(puzzle.goal(), puzzle.rules, shipped(), {}); }) ==
        Code::past_limit);
  CHECK(code_of([] { require_listable(5'000'001); }) == Code::past_limit);
  CHECK_NOTHROW(require_listable(5'000'000));
}

TEST_CASE("the disk that is planned is enough, and not far more", "[generate]") {
  for (const Rules rules : all_rules) {
    for (const Encoding encoding : {Encoding::full, Encoding::compact}) {
      for (const Shape shape : {Shape{3, 3}, {2, 5}}) {
        const auto size =
            static_cast<double>(table_bytes(corner_puzzle(shape, rules), encoding).size());
        CHECK(size <= with_figures({corner_puzzle(shape, rules), encoding}).needed.disk);
        CHECK(size >= with_figures({corner_puzzle(shape, rules), encoding}).needed.disk / 2);
      }
    }
  }
}

TEST_CASE("the command for fast answers never needs gigabytes", "[generate]") {
  const auto command = [](Shape shape, Rules rules) {
    return in_plain_words(generating_for_speed(goal_board(NamedGoal::standard, shape), rules));
  };
  CHECK(command({3, 4}, Rules::multi) == "generate a table with shape 3x4, rules multi");
  CHECK(command({2, 7}, Rules::single) == "generate a table with shape 2x7, patterns");
  CHECK(command({4, 4}, Rules::single) == "generate a table with shape 4x4");
  CHECK(command({2, 7}, Rules::multi).empty());
  CHECK(command({6, 6}, Rules::single).empty());
}

}  // namespace tilebase::test
