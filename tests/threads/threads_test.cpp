// Everything in the lookup library that threads may share. It links nothing else, so that it can
// run under ThreadSanitizer, which reports false races in oneTBB.
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <random>
#include <vector>

#include "lookup/cli/batch.hpp"
#include "lookup/os/thread.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/plain_bfs.hpp"
#include "tilebase/lookup/api.hpp"

namespace tilebase::test {
namespace {

const Board goal = goal_board(NamedGoal::standard, {3, 3});

struct Boards {
  explicit Boards(std::size_t count) {
    plain::Puzzle reference(3, 3, "single");
    reference.search(plain::in_order(9, 8));
    std::mt19937_64 random(1);
    std::vector<Tile> tiles(goal.tiles().begin(), goal.tiles().end());
    while (starts.size() < count) {
      std::shuffle(tiles.begin(), tiles.end(), random);
      starts.emplace_back(goal.shape(), tiles);
      distances.push_back(reference.distance({tiles.begin(), tiles.end()}));
    }
  }

  std::vector<Board> starts;
  std::vector<int> distances;
};

// What each of four threads gets for every start.
template <class Ask>
void check_on_threads(const Boards& boards, const Ask& ask) {
  std::vector<std::vector<int>> found(4);
  {
    std::vector<JoiningThread> threads;
    threads.reserve(found.size());
    for (std::vector<int>& own : found) {
      threads.emplace_back([&] {
        for (const Board& start : boards.starts) own.push_back(ask(start));
      });
    }
  }
  for (const std::vector<int>& own : found) CHECK(own == boards.distances);
}

int length_of(const std::optional<Path>& path) {
  return path ? static_cast<int>(path->size()) : -1;
}

}  // namespace

TEST_CASE("threads share a solver and its table, whether or not the cache holds it") {
  const std::size_t cache_bytes = GENERATE(std::size_t{default_cache_bytes}, std::size_t{50'000});
  const Solver solver(goal, Catalog({.folder = {}, .cache_bytes = cache_bytes}));
  check_on_threads(Boards(400), [&](const Board& start) { return length_of(solver.path(start)); });
}

TEST_CASE("threads share a tablebase while it makes and forgets solvers") {
  const Tablebase tablebase({.folder = {}});
  // A path is as long either way, so each start can be a goal of its own.
  check_on_threads(Boards(100), [&](const Board& start) {
    return tablebase.solver(start).distance(goal).value_or(-1);
  });
}

TEST_CASE("a batch gives each board its own distance, on any threads") {
  const Boards boards(150'000);
  std::vector<int> found(boards.starts.size());
  const SolverOptions options{.threads = GENERATE(1, 3)};
  Tablebase({.folder = {}})
      .distances(
          goal, options, [&](std::size_t at) { return boards.starts[at]; }, found);
  CHECK((found == boards.distances));
}

TEST_CASE("a batch delivers in order, and then throws what an answer threw") {
  using Slot = std::vector<int>;
  std::vector<int> delivered;
  const auto answer = [](const Slot& slot) {
    if (slot.front() == 5) throw TableError("five");
  };
  cli::Batch<Slot> batch(GENERATE(1, 3), answer,
                         [&](Slot& slot) { delivered.push_back(std::exchange(slot, {}).front()); });
  const auto run = [&] {
    for (int question = 0; question < 20; ++question) {
      batch.filling().push_back(question);
      question == 2 ? batch.drain() : batch.send();
    }
  };
  CHECK_THROWS_WITH(run(), "five");
  CHECK_THROWS_WITH(batch.drain(), "five");
  CHECK(delivered == std::vector{0, 1, 2, 3, 4, 5});
}

TEST_CASE("a stop ends a batch") {
  const std::atomic<bool> stop = true;
  std::vector<int> found(3);
  CHECK_THROWS_AS(Tablebase({.folder = {}})
                      .distances(
                          goal, {.stop = &stop}, [](std::size_t) { return goal; }, found),
                  Interrupted);
}

TEST_CASE("a stop in the middle of a batch's search is no time limit") {
  std::atomic<bool> stop = false;
  const auto stop_at_start = [&](std::size_t) {
    stop = true;
    return parse_board("15 14 0 4 11 1 6 13 7 5 8 9 3 2 10 12");
  };
  std::vector<int> found(1);
  CHECK_THROWS_AS(Tablebase({.folder = {}})
                      .distances(goal_board(NamedGoal::blank_first, {4, 4}),
                                 {.time_limit = 0, .stop = &stop}, stop_at_start, found),
                  Interrupted);
}

TEST_CASE("a stop during a batch's last question is not lost") {
  std::atomic<bool> stop = false;
  const auto ask = [&](const Solver&, std::size_t) { stop = true; };
  CHECK_THROWS_AS(Tablebase({.folder = {}}).for_each(goal, {.stop = &stop}, 1, ask), Interrupted);
}

TEST_CASE("a stop ends a list of optimal paths, however short each search is") {
  std::atomic<bool> stop = false;
  const Solver solver(goal_board(NamedGoal::standard, {4, 4}), Catalog({.folder = {}}),
                      {.stop = &stop});
  // The last four cells are half a turn from home, either way round.
  const Board start = parse_board("1 2 3 4/5 6 7 8/9 10 0 15/13 14 12 11");
  REQUIRE(count_optimal_paths(solver, start) == 2);
  CHECK_THROWS_AS(for_each_optimal_path(solver, start, [&](const Path&) { stop = true; }),
                  OutOfReach);
}

TEST_CASE("searches that run at once share a heuristic, and each its rounds") {
  const Solver shared(goal_board(NamedGoal::blank_first, {4, 4}), Catalog({.folder = {}}),
                      {.time_limit = 0, .threads = 8});
  Boards boards(0);
  // Korf's 79th and 12th.
  boards.starts = {parse_board("0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15"),
                   parse_board("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15")};
  boards.distances = {42, 45};
  check_on_threads(boards, [&](const Board& board) { return length_of(shared.path(board)); });
}

TEST_CASE("threads that search take up a table that one of them is given") {
  namespace fs = std::filesystem;
  std::string folder = fs::temp_directory_path() / "tilebase-threads-XXXXXX";
  REQUIRE(mkdtemp(folder.data()) != nullptr);
  unsetenv("TILEBASE_GENERATE");
  std::atomic<int> calls = 0;
  const auto copy_table = [&](const TableRequest& request) {
    ++calls;
    const fs::path name = "2x5-single-blank-r2c5-compact.tlb";
    fs::copy_file(TILEBASE_SOURCE_DIR "/tests/formats/v1" / name, request.folder / "part");
    fs::rename(request.folder / "part", request.folder / name);
  };
  const Tablebase tablebase({.folder = folder, .provider = copy_table});
  const Board wide = goal_board(NamedGoal::standard, {2, 5});
  std::vector<int> found(200);
  tablebase.distances(
      wide, {.time_limit = 0, .threads = 4}, [](std::size_t) { return parse_board("05321/94876"); },
      found);
  fs::remove_all(folder);
  CHECK((found == std::vector(found.size(), 55) && calls == 1));
}

}  // namespace tilebase::test
